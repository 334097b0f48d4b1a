#include "llc/back_end.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils.h>

#include <expected>

#include "io/failure.h"
#include "io/text.h"
#include "llc/declare_loops.h"
#include "llc/declare_selections.h"

namespace spvs::llc {
namespace {

// LLVM is built without exceptions, so none may be thrown until it has returned.
using Outcome = std::expected<void, std::string>;

constexpr const char* kExampleTriple = "spirv1.6-unknown-vulkan1.3-compute";
// Some of LLVM's walks over a graph recurse, and a stack overflow is the one crash that it cannot catch.
constexpr unsigned kStackBytes = 256U << 20;

// The passes that follow expect each block to come after its dominators, as LLVM's structurizer leaves them.
void SortBlocks(llvm::Function& function) {
  llvm::BasicBlock* previous = nullptr;
  for (llvm::BasicBlock* const block : llvm::ReversePostOrderTraversal(&function)) {
    if (previous) block->moveAfter(previous);
    previous = block;
  }
}

class DeclareConstructs : public llvm::FunctionPass {
 public:
  DeclareConstructs() : FunctionPass(id_) {}

  llvm::StringRef getPassName() const override { return "Declare constructs"; }
  bool runOnFunction(llvm::Function& function) override {
    DeclareLoops(function);
    DeclareSelections(function);
    SortBlocks(function);
    return true;
  }

 private:
  static inline char id_ = 0;
};

// The target has no option to leave out its structurizer, but it hands each pass to this manager.
class Pipeline : public llvm::legacy::PassManager {
 public:
  void add(llvm::Pass* added) override {
    std::unique_ptr<llvm::Pass> pass(added);
    const llvm::PassInfo* const info = llvm::Pass::lookupPassInfo(pass->getPassID());
    const llvm::StringRef name = info ? info->getPassArgument() : "";
    // These two only prepare for the structurizer. The first has no name to know it by.
    if (pass->getPassID() == demoter_->getPassID() || name == "split-region-exit-blocks") return;
    if (name == "spirv-structurizer") {
      pass = std::make_unique<DeclareConstructs>();
      replaced_structurizer_ = true;
    }
    PassManager::add(pass.release());
  }

  bool replaced_structurizer() const { return replaced_structurizer_; }

 private:
  std::unique_ptr<llvm::Pass> demoter_{llvm::createRegToMemWrapperPass()};
  bool replaced_structurizer_ = false;
};

// LLVM's parser takes neither a byte-order mark nor UTF-16.
std::string AsLlvmReadsIt(std::string_view ir) {
  const View<uint8_t> bytes(reinterpret_cast<const uint8_t*>(ir.data()), ir.size());
  const bool is_bitcode = llvm::isBitcode(bytes.begin(), bytes.end());
  return (is_bitcode ? std::nullopt : tools::DecodeText(bytes)).value_or(std::string(ir));
}

class BackEnd {
 public:
  BackEnd(std::string_view ir, const Settings& settings)
      : settings_(settings), ir_(llvm::MemoryBuffer::getMemBufferCopy(AsLlvmReadsIt(ir))) {
    context_.setDiagnosticHandlerCallBack(OnDiagnostic, this, /*RespectFilters=*/true);
  }

  void Run() {
    Outcome outcome = Parse();
    if (outcome) outcome = CreateMachine();
    if (outcome) outcome = Verify();
    if (outcome) outcome = CheckBindings();
    if (outcome) outcome = Generate();
    if (!outcome) Fail(outcome.error());
  }

  // The first error is the cause of any others.
  void Fail(llvm::StringRef why) {
    if (!error_) error_ = why.trim();
  }

  const std::optional<std::string>& error() const { return error_; }
  Compiled Result() const { return {{object_.begin(), object_.end()}, warnings_}; }

 private:
  static void OnDiagnostic(const llvm::DiagnosticInfo* diagnostic, void* receiver) {
    auto& self = *static_cast<BackEnd*>(receiver);
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    diagnostic->print(printer);
    if (diagnostic->getSeverity() == llvm::DS_Error) self.Fail("LLVM cannot compile this: " + text);
    if (diagnostic->getSeverity() == llvm::DS_Warning) self.warnings_.push_back(std::move(text));
  }

  Outcome Parse() {
    llvm::SMDiagnostic fault;
    module_ = llvm::parseIR(*ir_, fault, context_);
    if (module_) return {};
    const std::string cause = fault.getMessage().str();
    if (fault.getLineNo() < 1) return std::unexpected("damaged LLVM bitcode: " + cause);
    return std::unexpected(fmt::format("line {}, column {}: not LLVM IR: {}", fault.getLineNo(),
                                       fault.getColumnNo() + 1, cause));
  }

  Outcome CreateMachine() {
    const llvm::Triple triple = settings_.triple.empty()
                                    ? module_->getTargetTriple()
                                    : llvm::Triple(llvm::Triple::normalize(settings_.triple));
    if (!triple.isSPIRVLogical() || !triple.isVulkanOS()) {
      return std::unexpected(fmt::format(
          "the target triple is '{}', but must be SPIR-V for Vulkan, such as {}; --mtriple replaces it",
          triple.str(), kExampleTriple));
    }
    std::string why;
    const llvm::Target* const target = llvm::TargetRegistry::lookupTarget(triple, why);
    if (!target) return std::unexpected(why);
    const std::string extensions = "--spirv-ext=" + settings_.extensions;
    const char* const arguments[] = {"LLVM", extensions.c_str()};
    if (!settings_.extensions.empty() &&
        !llvm::cl::ParseCommandLineOptions(2, arguments, "", &llvm::nulls())) {
      return std::unexpected("LLVM does not take " + extensions);
    }
    machine_.reset(target->createTargetMachine(triple, "", "", {}, std::nullopt, std::nullopt,
                                               *llvm::CodeGenOpt::getLevel(settings_.level)));
    module_->setTargetTriple(triple);
    module_->setDataLayout(machine_->createDataLayout());
    return {};
  }

  Outcome Verify() const {
    std::string faults;
    llvm::raw_string_ostream stream(faults);
    for (const llvm::Function& function : *module_) {
      if (function.isDeclaration() || !llvm::verifyFunction(function, &stream)) continue;
      return std::unexpected(fmt::format("invalid LLVM IR in @{}: {}", function.getName().str(), faults));
    }
    if (llvm::verifyModule(*module_, &stream)) return std::unexpected("invalid LLVM IR: " + faults);
    if (module_->getFunctionDefs().empty()) return std::unexpected("the module defines no function");
    return {};
  }

  // LLVM crashes on these, and they are what clang writes by default.
  Outcome CheckBindings() const {
    for (const llvm::Function& callee : *module_) {
      if (!callee.getName().starts_with("llvm.spv.resource.handlefrom")) continue;
      for (const llvm::User* const user : callee.users()) {
        const auto& call = *llvm::cast<llvm::CallBase>(user);
        if (llvm::isa<llvm::Constant>(call.getArgOperand(0)) &&
            llvm::isa<llvm::Constant>(call.getArgOperand(1)))
          continue;
        return std::unexpected(fmt::format(
            "in @{}, a resource's set or binding is not a constant; optimize the IR first, as clang -O1 does",
            call.getFunction()->getName().str()));
      }
    }
    return {};
  }

  Outcome Generate() {
    pipeline_.add(new llvm::TargetLibraryInfoWrapperPass(module_->getTargetTriple()));
    if (machine_->addPassesToEmitFile(pipeline_, object_stream_, nullptr,
                                      llvm::CodeGenFileType::ObjectFile) ||
        !pipeline_.replaced_structurizer()) {
      return std::unexpected("this LLVM's back end does not have the passes of version 22");
    }
    pipeline_.run(*module_);
    return {};
  }

  const Settings& settings_;
  std::unique_ptr<llvm::MemoryBuffer> ir_;
  std::optional<std::string> error_;
  std::vector<std::string> warnings_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<llvm::TargetMachine> machine_;
  llvm::SmallVector<char, 0> object_;
  llvm::raw_svector_ostream object_stream_{object_};
  Pipeline pipeline_;
};

void OnFatalError(void* back_end, const char* reason, bool /*wants_crash_report*/) {
  static_cast<BackEnd*>(back_end)->Fail(std::string("LLVM cannot compile this: ") + reason);
  llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1);
}

}  // namespace

Compiled RunBackEnd(std::string_view ir, const Settings& settings) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();

  auto back_end = std::make_unique<BackEnd>(ir, settings);
  const llvm::ScopedFatalErrorHandler handler(OnFatalError, back_end.get());
  llvm::CrashRecoveryContext::Enable();
  const bool returned = llvm::CrashRecoveryContext().RunSafelyOnThread([&] { back_end->Run(); }, kStackBytes);
  llvm::CrashRecoveryContext::Disable();

  if (!returned) back_end->Fail("LLVM crashed on this module; llc-22 may show in which pass");
  const std::optional<std::string> error = back_end->error();
  if (!error) return back_end->Result();
  // What LLVM left half done cannot be destroyed safely.
  llvm::BuryPointer(std::move(back_end));
  throw tools::Failure("{}", *error);
}

}  // namespace spvs::llc
