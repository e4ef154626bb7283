#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/term.h"
#include "image/launch_abi.h"

#include <llvm/IR/InstIterator.h>

#include <set>

using namespace llvm;

namespace reamp::compiler::shader {

void lowerIndices(ShaderForm& shader) {
  Function& entry = *shader.kernel.entry;
  const image::KernelImage& image = shader.kernel.image;
  BasicBlock* body = &entry.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(entry.getContext(), "start", &entry, body));
  auto get = [&](ShaderOp op, unsigned selector) {
    return Term(builder, emitShaderOp(builder, op, selector));
  };
  auto header = [&](size_t offset, unsigned axis) {
    return get(ShaderOp::InlineWord, offset / kWordBytes + axis);
  };

  struct Indices {
    Value* local;
    Value* tile;
    Value* global;
  };
  SmallVector<Indices, 3> axes;
  Term isInDomain(builder, builder.getTrue());
  for (unsigned axis = 0; axis < std::min(image.rank, 3U); ++axis) {
    Term local = get(ShaderOp::Thread, axis);
    Term group = get(ShaderOp::Group, axis) + header(offsetof(image::LaunchHeader, firstGroup), axis);
    Term first = group * get(ShaderOp::GroupSize, axis);
    Term global = first + local;
    axes.push_back({local, group, global});
    Term size = header(offsetof(image::LaunchHeader, size), axis);
    // Only axis 2 of a higher rank can come near 2^32, where the sum may wrap.
    isInDomain = isInDomain & (axis == 2 && image.rank > 3 ? local < size - first : global < size);
  }
  if (image.isTiled()) {
    builder.CreateBr(body);
  } else {
    BasicBlock* end = BasicBlock::Create(entry.getContext(), "surplus", &entry);
    builder.CreateCondBr(isInDomain, body, end);
    ReturnInst::Create(entry.getContext(), end);
  }

  for (CallInst* call : findOps(entry, {Op::LocalId, Op::TileId, Op::GlobalId})) {
    const Indices& indices = axes[selectorOf(call)];
    Op op = opOf(call);
    replaceInstruction(call, op == Op::LocalId  ? indices.local
                             : op == Op::TileId ? indices.tile
                                                : indices.global);
  }
}

void placeArguments(ShaderForm& shader, unsigned inlineWords) {
  unsigned block = find_if(shader.arrays,
                           [](const WordArray& array) {
                             return array.space == Space::UniformBlock || array.space == Space::StorageBlock;
                           }) -
                   shader.arrays.begin();
  bool readsBlock = false;
  std::set<uint32_t> wanted;
  for (Instruction& instruction : instructions(*shader.kernel.entry)) {
    if (shaderOpOf(&instruction) == ShaderOp::InlineWord)
      wanted.insert(selectorOf(&instruction));
    if (auto access = WordAccess::of(&instruction))
      readsBlock |= access->array == block;
  }
  if (wanted.empty())
    wanted.insert(0);

  // The launch header comes first in the block, so its words are always among these.
  std::vector<uint32_t>& placed = shader.code.inlineWords;
  std::copy_n(wanted.begin(), std::min<size_t>(wanted.size(), inlineWords), std::back_inserter(placed));
  rewriteInstructions(shader.kernel.entry, [&](IRBuilderBase& builder, Instruction& instruction) -> Value* {
    if (shaderOpOf(&instruction) != ShaderOp::InlineWord)
      return nullptr;
    unsigned word = selectorOf(&instruction);
    if (auto place = find(placed, word); place != placed.end())
      return emitShaderOp(builder, ShaderOp::InlineWord, place - placed.begin());
    return WordAccess{.array = block, .index = builder.getInt32(word)}.emit(builder);
  });
  if (readsBlock || wanted.size() > placed.size())
    shader.code.blockPlace = shader.arrays[block].space == Space::UniformBlock ? image::BlockPlace::Uniform
                                                                               : image::BlockPlace::Storage;
}

} // namespace reamp::compiler::shader
