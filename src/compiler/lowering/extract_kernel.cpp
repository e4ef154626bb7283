#include "compiler/kernel/importer.h"
#include "compiler/lowering/steps.h"
#include "image/launch_abi.h"

#include <llvm/IR/IRBuilder.h>
#include <reamp/abi.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

image::KernelImage layOutArguments(const KernelSource& source, bool hasMessageLog) {
  image::KernelImage image;
  image.name = source.name;
  image.file = source.position.file;
  image.line = source.position.line;
  image.rank = source.rank;
  image.tile = source.tile;
  image.language = source.language;
  if (image.isGrid()) {
    image.parameters = source.parameters;
    image.requiredTile = source.tile;
    image.suggestedTile = source.suggestedTile;
    image.mostThreads = source.mostThreads;
    image.hasLaunchTile = !image.isTiled();
    if (image.hasLaunchTile)
      image.tile.fill(source.mostThreads);
  }

  const ClosureLayout& closure = source.closure;
  image.domainOffset = image::bindingOffset(closure.captures.size() + hasMessageLog);
  image.closureOffset =
      alignTo(image.domainOffset + source.rank * sizeof(int32_t), image::kArgumentAlignment);
  image.closureSize = closure.size;
  uint32_t end = image.closureOffset + closure.size;
  auto append = [&](size_t size) {
    uint32_t offset = alignTo(end, alignof(uint64_t));
    end = offset + size;
    return offset;
  };
  for (const Capture& capture : closure.captures) {
    uint32_t viewOffset = capture.kind == image::CaptureKind::View ? image.closureOffset + capture.offset
                          : capture.kind == image::CaptureKind::Pointer
                              ? append(sizeof(image::PointerBinding))
                              : append(image::viewSize(capture.rank));
    image.slots.push_back({capture.name, capture.kind, capture.offset, viewOffset, capture.rank,
                           capture.elementSize, false, false, 1, 0, capture.isExclusive});
  }
  if (hasMessageLog)
    image.slots.push_back({"messages", image::CaptureKind::MessageLog, 0, append(image::viewSize(1)), 1,
                           sizeof(reamp_message)});
  image.argumentSize = alignTo(end, image::kArgumentAlignment);
  return image;
}

Function* createEntry(Module& module, Function& body, const image::KernelImage& image) {
  IRBuilder<> builder(module.getContext());
  auto* arguments = new GlobalVariable(module, ArrayType::get(builder.getInt8Ty(), image.argumentSize), true,
                                       GlobalValue::ExternalLinkage, nullptr, kArgumentsName);
  arguments->setAlignment(Align(image::kArgumentAlignment));
  auto* entry = Function::Create(FunctionType::get(builder.getVoidTy(), false), Function::ExternalLinkage,
                                 "kernel", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "entry", entry));
  if (image.isGrid())
    builder.CreateCall(&body, loadParameters(builder, body, image))->setAttributes(body.getAttributes());
  else
    builder.CreateCall(&body, {builder.CreatePtrAdd(arguments, builder.getInt64(image.closureOffset)),
                               builder.CreatePtrAdd(arguments, builder.getInt64(image.domainOffset))});
  builder.CreateRetVoid();
  return entry;
}

} // namespace

KernelForm extractKernel(const Module& device, const KernelSource& source, bool describesVariables) {
  KernelForm kernel;
  kernel.module = std::make_unique<Module>(source.name, device.getContext());
  kernel.module->setTargetTriple(device.getTargetTriple());
  // Without 16 among the native widths, the optimiser does not narrow arithmetic below 32 bits.
  kernel.module->setDataLayout("e-i64:64-i128:128-v16:16-v32:32-n32:64");
  Function* body = Importer(*kernel.module, describesVariables).import(*device.getFunction(source.entry));

  KernelSource whole = source;
  const bool isGrid = source.language != image::Language::Amp;
  if (isGrid)
    addImplicitParameters(whole, *kernel.module);
  kernel.image = layOutArguments(whole, isGrid ? prints(*kernel.module)
                                               : kernel.module->getFunction(kMessageLogName) != nullptr);
  kernel.roots = {{source.language == image::Language::Cuda ? RootKind::Flat : RootKind::Null, "null", 0, ""},
                  {RootKind::Arguments, "arguments", kernel.image.argumentSize, ""}};
  for (const image::Slot& slot : kernel.image.slots)
    kernel.roots.push_back({RootKind::Slot, slot.name, 0, ""});
  kernel.entry = createEntry(*kernel.module, *body, kernel.image);
  bindImplicitParameters(kernel);
  return kernel;
}

} // namespace reamp::compiler
