#include "game.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

namespace game {

namespace gpu = spvs::tools::gpu;

// r0.x is the patch, r0.y goes around it and r0.z along it. A patch's data are the radius at each end, and
// the place of each end's bone among the constants.
const char* const kVertexShader = R"(
    vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=4
    mul r2.x, r0.y, c4.x
    cos r3.x, r2.x                  // r3 is the normal of a straight tube,
    sin r3.z, r2.x
    mov r3.yw, c4.z
    add r2.y, r1.y, -r1.x
    mad r2.y, r2.y, r0.z, r1.x
    mul r4, r3, r2.y                // and r4 the position on it.
    add r4.y, r0.x, r0.z
    mov r4.w, c4.w

    add r2.z, c4.w, -r0.z           // r5 to r7 are the rows of the two bones, blended.
    maxas r2._, r1.zz
    mul r5, c[8+a0], r2.z
    mul r6, c[9+a0], r2.z
    mul r7, c[10+a0], r2.z
    maxas r2._, r1.ww
    mad r5, c[8+a0], r0.z, r5
    mad r6, c[9+a0], r0.z, r6
    mad r7, c[10+a0], r0.z, r7

    dp4 r8.x, r4, r5
    dp4 r8.y, r4, r6
    dp4 r8.z, r4, r7
    mov r8.w, c4.w
    alloc position
    dp4 oPos.x, r8, c0
    dp4 oPos.y, r8, c1
    dp4 oPos.z, r8, c2
    dp4 oPos.w, r8, c3
    alloc interpolators
    exece
    dp3 o0.x, r3, r5
    dp3 o0.y, r3, r6
    dp3 o0.z, r3, r7
    mul o1.x, r0.y, c4.y
    mov o1.y, r4.y)";

// r0 is the normal and r1 the texture coordinate. b128 turns the light on.
const char* const kPixelShader = R"(
    tfetch2D r2, r1.xy, tf0
    cjmp !b128, Done
      dp3_sat r3.x, r0, c0
      mad r3.x, r3.x, c1.x, c1.y
      mul r2.xyz, r2, r3.x
    label Done
    alloc colors
    exece
    mov oC0, r2)";

namespace {

constexpr uint32_t kSegments = 18;
constexpr uint32_t kFirstBone = 8;
constexpr uint32_t kBoneRows = 3;

// Bone n has its joint n units up the straight tube. Each turns further than the last, and leans away.
void PoseBones(gpu::GuestState& state) {
  constexpr float kLean = -0.3F;
  std::array<float, 2> joint{};
  float angle = -1.9F;
  for (uint32_t bone = 0; bone <= kSegments; ++bone) {
    const auto height = static_cast<float>(bone);
    const float sine = std::sin(angle), cosine = std::cos(angle);
    gpu::Vec4* rows = &state.vertex_floats[kFirstBone + kBoneRows * bone];
    rows[0] = {cosine, -sine, 0, joint[0] + sine * height};
    rows[1] = {sine, cosine, 0, joint[1] - cosine * height};
    rows[2] = {0, 0, 1, kLean * height};
    const float turn = 0.0022F * height * height + 0.02F;
    joint = {joint[0] - std::sin(angle + turn / 2), joint[1] + std::cos(angle + turn / 2)};
    angle += turn;
  }
}

// Guest memory has the console's byte order, and the fetch constant says so.
void StorePatches(gpu::GuestState& state) {
  const auto radius = [](float height) { return 1.15F * (1 - height / kSegments); };
  std::vector<uint32_t> words;
  for (uint32_t segment = 0; segment < kSegments; ++segment) {
    const auto start = static_cast<float>(segment);
    for (const float number : {radius(start), radius(start + 1), kBoneRows * start, kBoneRows * (start + 1)})
      words.push_back(std::byteswap(std::bit_cast<uint32_t>(number)));
  }
  state.SetVertexBuffer(95, words, gpu::WordOrder::kReverse);
}

// A pale spot on a red ground.
gpu::GuestTexture Skin() {
  constexpr uint32_t kSize = 32;
  gpu::GuestTexture skin{.shape = {.width = kSize, .height = kSize},
                         .address_mode = gpu::AddressMode::kRepeat,
                         .filter = spvs::xenos::Filter::kLinear};
  for (uint32_t y = 0; y < kSize; ++y) {
    for (uint32_t x = 0; x < kSize; ++x) {
      const bool is_spot = std::hypot(x - 15.5, y - 15.5) < 10;
      skin.texels.push_back(is_spot ? gpu::Vec4{1, 0.8F, 0.4F, 1} : gpu::Vec4{0.7F, 0.06F, 0.04F, 1});
    }
  }
  return skin;
}

}  // namespace

Draw DrawTentacle() {
  constexpr uint32_t kQuadPatches = 0x12, kTessellate = 1, kDiscrete = 0;
  Draw draw{.registers = {kQuadPatches, kTessellate, kDiscrete},
            .max_tessellation_level = 31,
            .patch_count = kSegments};
  gpu::GuestState& state = draw.state;
  state.vertex_floats = {{{0.14F, 0, 0, -0.75F},
                          {0, -0.224F, 0, 0.05F},
                          {0, 0, -0.05F, 0.45F},
                          {0, 0, 0, 1},
                          {2 * std::numbers::pi_v<float>, 6, 0, 1}}};
  state.pixel_floats = {{{-0.3F, 0.6F, 0.74F, 0}, {0.9F, 0.1F, 0, 0}}};
  state.SetBool(128);
  PoseBones(state);
  StorePatches(state);
  state.SetTexture(0, Skin());
  return draw;
}

}  // namespace game
