#include "compiler/frontend/amp/messages.h"

#include "compiler/frontend/common/diagnostic_log.h"

#include <algorithm>

namespace reamp::compiler {
namespace {
namespace table {

using enum Message;
using enum clang::DiagnosticsEngine::Level;

struct Entry {
  Message message;
  clang::DiagnosticsEngine::Level level;
  unsigned number; ///< Microsoft's, or 0 where it has none.
  std::string_view text;
};

constexpr Entry kEntries[] = {
    {UnknownRestriction, Error, 3936, "unknown restriction '%0'; the restrictions are cpu and amp"},
    {EmptyRestriction, Error, 3937, "restrict() needs cpu, amp or both"},
    {MalformedRestriction, Error, 0, "expected cpu, amp or both, separated by a comma, in restrict(...)"},
    {MisplacedRestriction, Error, 0,
     "restrict(...) belongs after a function's parameters and qualifiers, and before its exception "
     "specification"},
    {OverlappingRestrictions, Error, 3935,
     "%0 is %1 here and %2 before; overloads need disjoint restrictions"},
    {RestrictedMain, Error, 3934, "'main' must be restrict(cpu)"},
    {ExternCWithBoth, Error, 3938, "%0 is extern \"C\", so it can have only one restriction"},
    {NarrowDestructor, Error, 3933,
     "the destructor of %0 is %1, which does not cover a constructor that is %2"},
    {PointerToAmpFunction, Error, 3939, "a pointer or reference to a restrict(amp) function is not allowed"},
    {WrongSideCall, Error, 3930, "%0 is %1, so it cannot be called from %2, which is %3"},
    {UnsupportedType, Error, 3581, "%0 has a type that amp code cannot use: %1"},
    {UnsupportedDeclarator, Error, 3581, "%0 is restrict(amp), so it cannot %1"},
    {GlobalVariable, Error, 3586,
     "amp code cannot use the global or static variable %0; only the values of constants are allowed"},
    {StaticLocal, Error, 3585, "%0 cannot be static, extern or thread_local in amp code"},
    {MisusedTileStatic, Error, 3584, "the tile_static variable %0 %1"},
    {DynamicCast, Error, 3587, "amp code cannot use dynamic_cast"},
    {Typeid, Error, 3591, "amp code cannot use typeid"},
    {PointerIntegerCast, Error, 3588, "amp code cannot cast between pointers and integers"},
    {StringLiteral, Error, 3589, "amp code can use a string literal only as an argument of a debug function"},
    {Goto, Error, 3593, "amp code cannot use goto"},
    {Label, Error, 3598, "amp code cannot have labels"},
    {InlineAssembly, Error, 3592, "amp code cannot use inline assembly"},
    {Exceptions, Error, 3594, "amp code cannot use try, catch or throw"},
    {BoolPointerArithmetic, Error, 3599, "amp code cannot do arithmetic on a pointer to bool"},
    {IndirectCall, Error, 3581, "amp code cannot call %0"},
    {OpenMpDirective, Error, 0, "amp code cannot use OpenMP attributes"},
    {CaptureByReference, Error, 3590, "%0 is captured by reference, which amp code allows only for an array"},
    {CaptureOfThis, Error, 3590, "a restrict(amp) lambda cannot capture 'this'"},
    {CaptureOfUnsupportedType, Error, 3596, "a restrict(amp) lambda cannot capture %0: %1"},
    {CaptureOfArrayByValue, Error, 3597, "the array '%0' must be captured by reference, as in [=, &%0]"},
    {UnsupportedKernelObject, Error, 3576, "%0 cannot be a kernel: %1"},
    {KernelNotAmp, Error, 3577, "a kernel must be restrict(amp)"},
    {SkippedConstructor, Warning, 4881, "no constructor or destructor runs for the tile_static variable %0"},
    {SaturatedConstant, Warning, 0,
     "this constant does not fit in %0; in a kernel the result is %1 [-Wliteral-conversion]"},
    {DeclaredHere, Note, 0, "%0 is declared here"},
    {WrapInView, Note, 0, "wrap its elements in an array_view, and capture that"},
    {CopyMembers, Note, 0, "copy the members that the lambda uses into local variables, and capture those"},
};

} // namespace table

const table::Entry& entryOf(Message message) {
  return *std::ranges::find(table::kEntries, message, &table::Entry::message);
}

} // namespace

std::string messageText(Message message, MessageArguments arguments) {
  const table::Entry& entry = entryOf(message);
  std::string text;
  for (size_t i = 0; i < entry.text.size(); ++i) {
    if (entry.text[i] == '%')
      text += std::data(arguments)[entry.text[++i] - '0'];
    else
      text += entry.text[i];
  }
  return entry.number != 0 ? text + " [C" + std::to_string(entry.number) + "]" : text;
}

void report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments) {
  reportText(engine, entryOf(message).level, location, messageText(message, arguments));
}

} // namespace reamp::compiler
