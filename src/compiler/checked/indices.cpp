#include "compiler/checked/indices.h"

#include "compiler/checked/steps.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

constexpr unsigned kDeepestChoice = 8;

bool selectsPart(const GetElementPtrInst& step) {
  const auto* first = dyn_cast<ConstantInt>(step.getOperand(1));
  // A base class is reached by bytes.
  return first && (first->isZero() || (step.getSourceElementType()->isIntegerTy(8) && !first->isNegative()));
}

bool isKnownToFit(const IndexCheck& check) {
  return all_of(zip(check.index, check.extent), [](const auto& dimension) {
    const auto* index = dyn_cast<ConstantInt>(std::get<0>(dimension));
    const auto* size = dyn_cast<ConstantInt>(std::get<1>(dimension));
    return index && size && !index->isNegative() && index->getZExtValue() < size->getZExtValue();
  });
}

class IndexFinder {
public:
  void walk(Instruction& before, Value* pointer, unsigned depth) {
    IndexCheck array{&before, pointer};
    Type* inner = nullptr;
    for (auto* step = dyn_cast<GetElementPtrInst>(pointer); step && selectsPart(*step);
         step = dyn_cast<GetElementPtrInst>(pointer)) {
      addZeros(step->getResultElementType(), inner, array);
      addDimensions(*step, array);
      inner = step->getSourceElementType();
      pointer = step->getPointerOperand();
    }
    if (const auto* local = dyn_cast<AllocaInst>(pointer))
      addZeros(local->getAllocatedType(), inner, array);
    else if (const auto* global = dyn_cast<GlobalVariable>(pointer->stripPointerCasts()))
      addZeros(global->getValueType(), inner, array);
    close(array);
    if (markOf(pointer) == Mark::Element)
      addView(before, cast<CallInst>(*pointer));
    // As in `i > 0 ? v[i - 1] : v[i]`.
    auto* choice = dyn_cast<PHINode>(pointer);
    if (!choice || choice->getParent() != before.getParent() || depth == kDeepestChoice)
      return;
    for (auto [chosen, block] : zip(choice->incoming_values(), choice->blocks()))
      if (block->getSingleSuccessor())
        walk(*block->getTerminator(), chosen, depth + 1);
  }

  SmallVector<IndexCheck, 2> checks;

private:
  static void addOuter(IndexCheck& array, Value* index, const Type* whole) {
    array.index.insert(array.index.begin(), index);
    array.extent.insert(array.extent.begin(), ConstantInt::get(Type::getInt64Ty(whole->getContext()),
                                                               whole->getArrayNumElements()));
  }

  /// A subscript of 0 leaves no instruction, but shows in the types.
  static void addZeros(Type* outer, const Type* inner, IndexCheck& array) {
    if (outer == inner || !outer->isArrayTy() || outer->getArrayNumElements() < 2 ||
        (inner && inner->isIntegerTy(8)))
      return;
    addZeros(outer->getArrayElementType(), inner, array);
    addOuter(array, ConstantInt::get(Type::getInt64Ty(outer->getContext()), 0), outer);
  }

  /// From the innermost outwards. An array of one element may stand for a longer one.
  void addDimensions(GetElementPtrInst& step, IndexCheck& array) {
    SmallVector<std::pair<Type*, Value*>> parts;
    auto part = gep_type_begin(step);
    for (Type* whole = part.getIndexedType(); ++part != gep_type_end(step); whole = part.getIndexedType())
      parts.emplace_back(whole, part.getOperand());
    for (auto [whole, index] : reverse(parts)) {
      if (whole->isArrayTy() && whole->getArrayNumElements() >= 2)
        addOuter(array, index, whole);
      else
        close(array);
    }
  }

  void close(IndexCheck& check) {
    if (!isKnownToFit(check))
      checks.push_back(check);
    check.index.clear();
    check.extent.clear();
  }

  void addView(Instruction& before, CallInst& element) {
    const unsigned rank = element.arg_size() / 2;
    IndexCheck view{&before, &element, true};
    append_range(view.index, make_range(element.arg_begin() + 1, element.arg_begin() + 1 + rank));
    append_range(view.extent, make_range(element.arg_begin() + 1 + rank, element.arg_end()));
    close(view);
  }
};

} // namespace

SmallVector<IndexCheck, 2> findIndices(Instruction& access, Value* pointer) {
  IndexFinder finder;
  finder.walk(access, pointer, 0);
  return std::move(finder.checks);
}

} // namespace reamp::compiler::checked
