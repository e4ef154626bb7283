// All of Reamp's own diagnostics about C++ AMP source. Their texts stand in one table.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <initializer_list>
#include <string>

namespace clang {
class DiagnosticsEngine;
}

namespace reamp::compiler {

enum class Message {
  UnknownRestriction,
  EmptyRestriction,
  MalformedRestriction,
  MisplacedRestriction,
  OverlappingRestrictions,
  RestrictedMain,
  ExternCWithBoth,
  NarrowDestructor,
  PointerToAmpFunction,
  WrongSideCall,
  UnsupportedType,
  UnsupportedDeclarator,
  GlobalVariable,
  StaticLocal,
  MisusedTileStatic,
  DynamicCast,
  Typeid,
  PointerIntegerCast,
  StringLiteral,
  Goto,
  Label,
  InlineAssembly,
  Exceptions,
  BoolPointerArithmetic,
  IndirectCall,
  OpenMpDirective,
  CaptureByReference,
  CaptureOfThis,
  CaptureOfUnsupportedType,
  CaptureOfArrayByValue,
  UnsupportedKernelObject,
  KernelNotAmp,
  SkippedConstructor,
  SaturatedConstant,
  DeclaredHere,
  WrapInView,
  CopyMembers,
};

using MessageArguments = std::initializer_list<std::string>;

std::string messageText(Message message, MessageArguments arguments = {});

void report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments = {});

} // namespace reamp::compiler
