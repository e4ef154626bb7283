// The set in a restrict clause, and how declarations are named in messages.
#pragma once

#include <string>

namespace clang {
class Decl;
class FunctionDecl;
class NamedDecl;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace reamp::compiler {

struct Restriction {
  bool cpu = false;
  bool amp = false;

  Restriction operator|(Restriction other) const { return {cpu || other.cpu, amp || other.amp}; }
  Restriction operator&(Restriction other) const { return {cpu && other.cpu, amp && other.amp}; }
  bool operator==(const Restriction&) const = default;
};

constexpr Restriction kCpu{.cpu = true};
constexpr Restriction kAmp{.amp = true};
constexpr Restriction kCpuAndAmp{.cpu = true, .amp = true};

/// Clang sees cpu as CUDA's host and amp as its device.
Restriction restrictionOf(const clang::FunctionDecl& function);
void setRestriction(clang::FunctionDecl& function, Restriction restriction);

std::string spelling(Restriction restriction);

/// `'name'`, or `the lambda in 'name'`.
std::string describe(const clang::NamedDecl& declaration);

/// The innermost function around a declaration that is not a lambda, or null.
const clang::FunctionDecl* namedFunctionAround(const clang::Decl& declaration);

bool hasAnnotation(const clang::Decl& declaration, std::string_view annotation);

bool isInLibraryHeader(const clang::SourceManager& sources, clang::SourceLocation location);

/// Whether Reamp's own headers declare it. They work with raw memory, so AMP's rules do not bind them.
bool isInLibrary(const clang::Decl& declaration);

constexpr std::string_view kTileStaticAnnotation = "reamp.tile_static";

} // namespace reamp::compiler
