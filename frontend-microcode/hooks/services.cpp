#include "hooks/services.h"

#include "lower/context.h"
#include "lower/formats.h"

namespace spvs::xenos {

constexpr std::array<Service, kServiceCount> kServices{{
    {"xenos_guest_word", kUint, 1,
     [](Context& context, Expr address, Expr) { return context.resources.guest_memory.Load(address >> 2); }},
    {"xenos_swap_bytes", kUint, 2, [](Context&, Expr word, Expr order) { return SwapBytes(word, order); }},
    {"xenos_encode_gamma", Floats(3), 1, [](Context&, Expr color, Expr) { return EncodeGamma(color); }},
    {"xenos_decode_gamma", Floats(3), 1, [](Context&, Expr color, Expr) { return DecodeGamma(color); }},
}};

}  // namespace spvs::xenos
