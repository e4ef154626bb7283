#include "compiler/frontend/amp/parse_context.h"

#include <clang/Basic/Cuda.h>
#include <clang/Sema/SemaCUDA.h>

namespace reamp::compiler {
namespace {

using namespace clang;

CUDAFunctionTarget targetOf(Restriction restriction) {
  return restriction == kCpuAndAmp ? CUDAFunctionTarget::HostDevice
         : restriction.amp         ? CUDAFunctionTarget::Device
                                   : CUDAFunctionTarget::Host;
}

} // namespace

void ParseContext::advance(const Token& token) {
  // The parser is still at work on an operand when it sees the parenthesis after it.
  if (std::exchange(operandHasEnded_, false) || token.isOneOf(tok::semi, tok::eof))
    operandDepth_.reset();
  if (token.isOneOf(tok::semi, tok::l_brace))
    trailing_.reset();

  if (token.is(tok::l_paren)) {
    ++depth_;
  } else if (token.is(tok::r_paren)) {
    operandHasEnded_ = operandDepth_ == --depth_;
  } else if (token.is(tok::arrow)) {
    if (auto clause = clauses_.byArrow.find(token.getLocation()); clause != clauses_.byArrow.end())
      trailing_ = clause->second;
  } else if (!operandDepth_ && (token.is(tok::kw_decltype) || (token.is(tok::equal) && depth_ > 0)) &&
             !sema_.getSourceManager().isInSystemHeader(token.getLocation())) {
    operandDepth_ = token.is(tok::equal) ? depth_ - 1 : depth_;
  }
  // Clang sets the target itself for the initializer of a global variable.
  if (SemaCUDA::CUDATargetContext& context = sema_.CUDA().CurCUDATargetCtx;
      context.Kind == SemaCUDA::CTCK_Unknown)
    context.Target = targetOf(current());
}

Restriction ParseContext::current() const {
  if (operandDepth_ && trailing_)
    return *trailing_;
  // A local class takes the restriction of its function.
  const DeclContext* context = sema_.CurContext;
  while (context != nullptr && context->isRecord())
    context = context->getLexicalParent();
  const auto* function = context != sema_.CurContext ? dyn_cast_or_null<FunctionDecl>(context) : nullptr;
  if (function != nullptr && restrictionOf(*function).amp)
    return restrictionOf(*function);
  // Clang declares implicit members in this context too, and must find the members of both sides for that.
  return operandDepth_ ? kCpu : kCpuAndAmp;
}

void ParseContext::enterInstantiation() {
  if (instantiations_++ == 0)
    outsideInstantiations_ =
        std::exchange(sema_.CUDA().CurCUDATargetCtx.Target, CUDAFunctionTarget::HostDevice);
}

void ParseContext::leaveInstantiation() {
  if (--instantiations_ == 0)
    sema_.CUDA().CurCUDATargetCtx.Target = outsideInstantiations_;
}

} // namespace reamp::compiler
