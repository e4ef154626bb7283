#include "compiler/targets/cpu/cpu_target.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/targets/cpu/native_math.h"
#include "compiler/targets/cpu/slow_choices.h"
#include "compiler/targets/cpu/tile_runner.h"
#include "compiler/targets/cpu/vectorizer.h"
#include "compiler/targets/cpu/wide_masks.h"
#include "image/launch_abi.h"

#include <llvm/IR/IntrinsicsX86.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// Axis 0 is the contiguous one, so another takes the lanes only where that would leave most of them idle.
unsigned chooseLaneAxis(const KernelForm& kernel) {
  constexpr unsigned fewestUsefulLanes = 4;
  const image::KernelImage& image = kernel.image;
  if (!image.isTiled())
    return kernel.walk.laneAxis;
  return image.tile[0] >= fewestUsefulLanes ? 0 : max_element(image.tile) - image.tile.begin();
}

unsigned chooseWidth(const KernelForm& kernel, const CpuLevel& level, unsigned laneAxis) {
  unsigned width = laneCount(kernel, level);
  return kernel.image.isTiled() ? std::min<unsigned>(width, PowerOf2Ceil(kernel.image.tile[laneAxis]))
                                : width;
}

void prepare(KernelForm& kernel) {
  for (Function* function : kernel.functions()) {
    branchAroundSlowChoices(*function);
    expandNativeMath(*function);
  }
  kernel.splitWideAccesses(RootKind::Private);
}

/// Such stores must complete one cache line after another. With four rows at once, a blur took five times as
/// long.
bool mayStream(const KernelForm& kernel, const CpuLevel& level) {
  // A tile of one group of lanes goes through its loop alone, and so can write a long row.
  const bool writesRows = kernel.image.isTiled()
                              ? kernel.image.rank == 1 && kernel.image.tile[0] <= laneCount(kernel, level)
                              : kernel.image.threadCost != 0;
  if (!kernel.isFast() || !writesRows || kernel.walk.laneAxis != 0 || level.architecture != Triple::x86_64)
    return false;
  // In a tile, stores whose places differ by a constant are those of an unrolled loop.
  std::vector<std::pair<unsigned, Value*>> rows;
  forEachAccess(*kernel.entry, [&](CallInst&, const Access& access) {
    const std::pair row{access.root, access.index};
    if (access.op == Op::Store && kernel.roots[access.root].kind == RootKind::Slot &&
        !(kernel.image.isTiled() && is_contained(rows, row)))
      rows.push_back(row);
  });
  return rows.size() == 1 &&
         any_of(kernel.image.slots, [](const auto& slot) { return slot.written && !slot.read; });
}

class CpuEmitter {
public:
  CpuEmitter(const KernelForm& kernel, const CpuLevel& level, Module& output, const std::string& name)
      : level_(level), output_(output), name_(name),
        frame_{kernel, chooseLaneAxis(kernel), mayStream(kernel, level)},
        width_(chooseWidth(kernel, level, frame_.laneAxis)) {}

  CpuCode emit() {
    addTables();
    addVectorFunctions();
    emitEntry();
    return code_;
  }

private:
  Function* newFunction(const Twine& suffix, Type* result, ArrayRef<Type*> parameters) {
    auto* function = Function::Create(FunctionType::get(result, parameters, false), Function::InternalLinkage,
                                      name_ + "." + image::targetName(level_.target) +
                                          (frame_.kernel.isFast() ? ".fast" : "") + suffix,
                                      output_);
    function->addFnAttr("target-cpu", level_.cpu);
    function->addFnAttr("tune-cpu", "generic");
    function->addFnAttr("target-features", level_.features);
    function->addFnAttr("prefer-vector-width", "512");
    function->addFnAttr("min-legal-vector-width", "512");
    // -mbranch-protection promises a landing pad in each function of the object. Older cores pass over it.
    if (level_.architecture == Triple::aarch64)
      function->addFnAttr("branch-target-enforcement");
    function->setDoesNotThrow();
    function->setUWTableKind(UWTableKind::Default);
    code_.functions.push_back(function);
    return function;
  }

  void optimize(Function& function) const {
    runPasses(
        function,
        "sroa<preserve-cfg>,adce,early-cse,simplifycfg,loop-mssa(licm),early-cse<memssa>,adce,simplifycfg");
    if (!level_.hasMaskBits && width_ > 1) {
      widenMasks(function);
      runPasses(function, "adce");
    }
  }

  /// All levels share them.
  void addTables() {
    for (auto [number, root] : enumerate(frame_.kernel.roots)) {
      std::string name = name_ + ".table" + std::to_string(number);
      GlobalVariable* table = output_.getNamedGlobal(name);
      if (!table && root.kind == RootKind::Constant) {
        Constant* contents = ConstantDataArray::getString(output_.getContext(), root.contents, false);
        table = new GlobalVariable(output_, contents->getType(), true, GlobalValue::InternalLinkage, contents,
                                   name);
        table->setAlignment(Align(16));
      }
      frame_.tables.push_back(table);
    }
  }

  void addVectorFunctions() {
    std::vector<Function*> scalars = frame_.kernel.functions();
    std::erase(scalars, frame_.kernel.entry);
    auto vectorOf = [&](Type* element) { return FixedVectorType::get(element, width_); };
    for (Function* scalar : scalars) {
      SmallVector<Type*> parameters(map_range(scalar->getFunctionType()->params(), vectorOf));
      parameters.push_back(vectorOf(Type::getInt1Ty(output_.getContext())));
      Function* function =
          newFunction("." + scalar->getName(), vectorOf(scalar->getReturnType()), parameters);
      function->setDoesNotAccessMemory();
      frame_.vectorFunctions[scalar] = function;
    }
    for (Function* scalar : scalars) {
      Function& function = *frame_.vectorFunctions.at(scalar);
      Lanes lanes(function, level_, width_);
      SmallVector<Value*> arguments(make_pointer_range(function.args()));
      Value* mask = arguments.pop_back_val();
      lanes.CreateRet(vectorize(lanes, frame_, *scalar, arguments, mask));
      optimize(function);
    }
  }

  void emitEntry() {
    LLVMContext& context = output_.getContext();
    Type* pointer = PointerType::getUnqual(context);
    Function& entry = *newFunction("", Type::getVoidTy(context), {pointer, pointer, pointer});
    for (Argument& argument : entry.args())
      argument.addAttr(Attribute::NoAlias);
    entry.addDereferenceableParamAttr(0, frame_.kernel.image.argumentSize);
    entry.addParamAttr(0, Attribute::getWithAlignment(context, Align(image::kArgumentAlignment)));
    entry.addParamAttr(2, Attribute::getWithAlignment(context, Align(image::kScratchAlignment)));
    frame_.arguments = entry.getArg(0);
    frame_.scratch = entry.getArg(2);

    Lanes lanes(entry, level_, width_);
    TileRunner runner(lanes, frame_);
    emitWorkLoops(lanes, runner, entry.getArg(1));
    if (frame_.mayStream)
      lanes.CreateIntrinsic(Intrinsic::x86_sse_sfence, {});
    lanes.CreateRetVoid();
    optimize(entry);
    code_.scratchSize = runner.scratchSize();
    code_.groupScratchSize = runner.scratchForEachGroup();
    code_.groupWidth = width_;
  }

  void emitWorkLoops(Lanes& lanes, TileRunner& runner, Value* work) {
    std::array<Value*, 6> bounds{};
    for (auto [position, bound] : enumerate(bounds))
      bound =
          lanes.CreateLoad(lanes.getInt32Ty(), lanes.CreateConstGEP1_32(lanes.getInt32Ty(), work, position));
    static_assert(sizeof(image::Box) == 6 * sizeof(uint32_t));

    const KernelForm& kernel = frame_.kernel;
    bool isTiled = kernel.image.isTiled();
    auto along = [&](unsigned axis, function_ref<void()> inner) {
      unsigned step = kernel.isFast() ? kernel.cell[axis] : axis == 0 && !isTiled ? width_ : 1;
      lanes.repeat(bounds[axis], bounds[3 + axis], step, [&](Value* position) {
        (isTiled ? frame_.tileIds : frame_.threadIds)[axis] = position;
        inner();
      });
    };
    auto innermost = [&] {
      if (isTiled)
        runner.emitTile();
      else if (kernel.isFast())
        runner.emitGroup(lanes.allLanes());
      else
        runner.emitGroup(lanes.firstLanes(lanes.CreateSub(bounds[3], frame_.threadIds[0])));
    };
    along(2, [&] { along(1 - kernel.walk.innerAxis, [&] { along(kernel.walk.innerAxis, innermost); }); });
  }

  const CpuLevel& level_;
  Module& output_;
  const std::string& name_;
  Frame frame_;
  unsigned width_;
  CpuCode code_;
};

} // namespace

unsigned laneCount(const KernelForm& kernel, const CpuLevel& level) {
  // Two registers a value halve the scalar work and hide latency, unless doubles take two already.
  return level.registerLanes * (level.pairsRegisters && !kernel.image.usesDouble ? 2 : 1);
}

CpuCode emitCpuCode(const KernelForm& kernel, const CpuLevel& level, Module& output,
                    const std::string& name) {
  KernelForm own = kernel.clone();
  prepare(own);
  return CpuEmitter(own, level, output, name).emit();
}

} // namespace reamp::compiler
