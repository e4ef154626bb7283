#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/term.h"
#include "image/launch_abi.h"
#include "image/shader_abi.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

/// Without the enclosing function, or the suffixes that inlining adds.
StringRef ownName(const Root& root) {
  StringRef name = root.name;
  name = name.substr(name.rfind(':') + 1);
  return root.kind == RootKind::Slot ? name : name.split('.').first;
}

constexpr unsigned kQuadBytes = 4 * kWordBytes;

/// The loads of a fast variant that take several members from the same 16 bytes of a struct.
DenseSet<const Instruction*> findQuadLoads(const KernelForm& kernel) {
  using Quad = std::tuple<const BasicBlock*, unsigned, Value*, unsigned, unsigned>;
  DenseMap<Quad, SmallVector<const Instruction*, 4>> quads;
  forEachAccess(*kernel.entry, [&](CallInst& call, const Access& access) {
    if (kernel.isFast() && kernel.roots[access.root].kind == RootKind::Slot && access.isInvariant &&
        !access.limit && access.size() == kWordBytes && access.scale % kQuadBytes == 0 &&
        kernel.image.slots[access.root - image::kFirstSlotRoot].elementSize % kQuadBytes == 0)
      quads[{call.getParent(), access.root, access.index, access.scale, access.displacement / kQuadBytes}]
          .push_back(&call);
  });
  DenseSet<const Instruction*> loads;
  for (const auto& members : make_second_range(quads))
    if (members.size() > 1)
      loads.insert_range(members);
  return loads;
}

class MemoryLowering {
public:
  explicit MemoryLowering(ShaderForm& shader)
      : shader_(shader), kernel_(shader.kernel), quadLoads_(findQuadLoads(kernel_)) {
    for (auto [number, root] : enumerate(kernel_.roots))
      homes_.push_back(createHome(number, root));
  }

  Value* lower(IRBuilderBase& builder, Instruction& instruction) {
    if (auto access = Access::of(&instruction))
      return quadLoads_.erase(&instruction) ? lowerQuadLoad(builder, *access) : lowerAccess(builder, *access);
    if (opOf(&instruction) != Op::Argument)
      return nullptr;
    unsigned offset = selectorOf(&instruction);
    SmallVector<Value*, 2> words;
    for (unsigned word = 0; word < wordCount(instruction.getType()); ++word)
      words.push_back(emitShaderOp(builder, ShaderOp::InlineWord, offset / kWordBytes + word));
    words[0] = Term(builder, words[0]) >> offset % kWordBytes * 8;
    return joinWords(builder, words, instruction.getType());
  }

  /// If a private array's only store is of a launch's argument, NVIDIA's Vulkan driver reads 0 at a variable
  /// index.
  void clearEndsOfPrivateArrays() {
    IRBuilder<> builder(&kernel_.entry->getEntryBlock().front());
    for (auto [number, array] : enumerate(shader_.arrays))
      if (array.space == Space::Private && array.words > 1)
        for (unsigned word : {0U, array.words - 1})
          WordAccess{ShaderOp::Write, static_cast<unsigned>(number), nullptr, builder.getInt32(word),
                     builder.getInt32(0)}
              .emit(builder);
  }

private:
  struct Home {
    unsigned array = 0;
    unsigned firstWord = 0;
  };

  /// The word that holds an access's first byte, and that byte's lowest bit in it.
  struct Place {
    Term word;
    Term bit;
  };

  Home createHome(unsigned number, const Root& root) {
    unsigned words = std::max(divideCeil(root.size, kWordBytes), 1U);
    std::string name = identifierFrom(ownName(root), "_r" + utostr(number));
    switch (root.kind) {
    case RootKind::Null:
    case RootKind::Flat:
      return {};
    case RootKind::Arguments:
      return {shader_.addArray(
          root.size <= image::kMaxUniformBlock ? Space::UniformBlock : Space::StorageBlock, "block", words)};
    case RootKind::Slot:
      if (!image::isUsed(kernel_.image.slots[number - image::kFirstSlotRoot]))
        return {};
      return {shader_.addArray(Space::Buffer, name)};
    case RootKind::Constant:
      return addTable(root.contents, words);
    case RootKind::Tile:
      if (root.isSizedByLaunch)
        return {shader_.addArray(Space::LaunchGroup, name)};
      // With room for the alignment that lets a driver merge neighbouring loads.
      shader_.code.groupMemorySize += alignTo(words * kWordBytes, 16);
      return {shader_.addArray(Space::Group, name, words)};
    case RootKind::Private:
      break;
    }
    return {shader_.addArray(Space::Private, name, words)};
  }

  Home addTable(const std::string& contents, unsigned words) {
    std::string& tables = shader_.code.tables;
    if (tables.empty())
      tablesArray_ = shader_.addArray(Space::Tables, kTablesName);
    unsigned firstWord = tables.size() / kWordBytes;
    tables += contents;
    tables.resize((firstWord + words) * kWordBytes);
    shader_.arrays[tablesArray_].words = firstWord + words;
    return {tablesArray_, firstWord};
  }

  static Term addressOf(IRBuilderBase& builder, unsigned slot) {
    const size_t field = image::bindingOffset(slot) + offsetof(image::SlotBinding, address);
    return {builder, emitShaderOp(builder, ShaderOp::InlineWord, field / kWordBytes)};
  }

  Value* lowerQuadLoad(IRBuilderBase& builder, const Access& access) {
    shader_.code.assumptions |= image::AlignedSlots;
    Term quad = (addressOf(builder, access.root - image::kFirstSlotRoot) >> Log2_32(kQuadBytes)) +
                Term(builder, access.index).resize(32) * (access.scale / kQuadBytes) +
                access.displacement / kQuadBytes;
    Value* word = emitShaderOp(builder, ShaderOp::QuadPart, builder.getInt32Ty(),
                               {builder.getInt32(homes_[access.root].array), quad,
                                builder.getInt32(access.displacement % kQuadBytes / kWordBytes)});
    return joinWords(builder, word, access.type);
  }

  Place locate(IRBuilderBase& builder, const Access& access) const {
    Term index(builder, access.index);
    Term start(builder, builder.getInt32(0));
    Term rest = start.like(access.displacement % kWordBytes);
    bool startsInWord = false;
    if (kernel_.roots[access.root].kind == RootKind::Slot) {
      unsigned slot = access.root - image::kFirstSlotRoot;
      Term address = addressOf(builder, slot);
      start = address >> 2;
      startsInWord = kernel_.image.slots[slot].alignment < kWordBytes;
      if (startsInWord)
        rest = rest + (address & 3);
    }
    Place place{start, rest << 3};
    if (access.scale % kWordBytes == 0 && !startsInWord) {
      place.word = start + index.resize(32) * (access.scale / kWordBytes);
    } else {
      // Four elements are whole words, and counting those cannot overflow as counting bytes would.
      Term bytes = (index.resize(32) & 3) * access.scale + rest;
      place = {start + (index >> 2).resize(32) * access.scale + (bytes >> 2), (bytes & 3) << 3};
    }
    if (const WordArray& array = shader_.arrays[homes_[access.root].array];
        array.space == Space::Private && array.words == 1)
      place.word = start;
    // The constant comes last, where a driver sees which accesses are neighbours.
    if (unsigned words = homes_[access.root].firstWord + access.displacement / kWordBytes)
      place.word = {builder, builder.CreateAdd(place.word, builder.getInt32(words), "",
                                               /*HasNUW=*/kernel_.isFast() && !access.limit)};
    return place;
  }

  Value* lowerAccess(IRBuilderBase& builder, const Access& access) {
    Place place = locate(builder, access);
    Value* guard = access.limit ? builder.CreateICmpULT(access.index, access.limit) : nullptr;
    auto emit = [&](ShaderOp op, unsigned word, Value* value = nullptr, AtomicKind kind = AtomicKind::Add) {
      WordAccess part{op, homes_[access.root].array, guard, place.word + word, value, kind, access.expected};
      return Term(builder, part.emit(builder));
    };
    bool isPrivate = kernel_.roots[access.root].kind == RootKind::Private;
    bool isPartial = access.size() < kWordBytes;

    if (access.op == Op::Load) {
      SmallVector<Value*, 2> words;
      for (unsigned word = 0; word < wordCount(access.type); ++word)
        words.push_back(isPartial ? emit(ShaderOp::Read, word) >> place.bit : emit(ShaderOp::Read, word));
      return joinWords(builder, words, access.type);
    }
    if (access.op == Op::Atomic) {
      if (!isPrivate)
        return emit(ShaderOp::Update, 0, access.value, access.atomic);
      Term old = emit(ShaderOp::Read, 0);
      emit(ShaderOp::Write, 0, emitUpdate(builder, access, old));
      return old;
    }

    SmallVector<Value*, 2> words = splitIntoWords(builder, access.value);
    if (!isPartial) {
      if (words.size() == 2)
        emit(ShaderOp::Write, 1, words[1]);
      return emit(ShaderOp::Write, 0, words[0]);
    }
    Term others = ~(place.bit.like(maskTrailingOnes<uint32_t>(access.size() * 8)) << place.bit);
    Term own = Term(builder, words[0]) << place.bit;
    if (isPrivate)
      return emit(ShaderOp::Write, 0, (emit(ShaderOp::Read, 0) & others) | own);
    // Other threads may be writing the neighbouring bytes.
    emit(ShaderOp::Update, 0, others, AtomicKind::And);
    return emit(ShaderOp::Update, 0, own, AtomicKind::Or);
  }

  ShaderForm& shader_;
  const KernelForm& kernel_;
  DenseSet<const Instruction*> quadLoads_;
  std::vector<Home> homes_;
  unsigned tablesArray_ = 0;
};

} // namespace

void lowerMemory(ShaderForm& shader) {
  MemoryLowering lowering(shader);
  rewriteInstructions(shader.kernel.functions(), std::bind_front(&MemoryLowering::lower, &lowering));
  lowering.clearEndsOfPrivateArrays();
}

bool dropImpossibleAccesses(ShaderForm& shader) {
  return rewriteInstructions(
      shader.kernel.functions(), [&](IRBuilderBase& builder, Instruction& instruction) -> Value* {
        auto access = WordAccess::of(&instruction);
        auto* index = access ? dyn_cast<ConstantInt>(access->index) : nullptr;
        unsigned words = access ? shader.arrays[access->array].words : 0;
        return index && words != 0 && index->getZExtValue() >= words ? builder.getInt32(0) : nullptr;
      });
}

} // namespace reamp::compiler::shader
