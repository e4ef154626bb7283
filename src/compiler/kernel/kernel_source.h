// What a front end hands over for each kernel, and what it may hear back.
#pragma once

#include "image/kernel_image.h"

#include <array>
#include <string>
#include <vector>

namespace reamp::compiler {

struct SourcePosition {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  bool operator==(const SourcePosition&) const = default;
};

/// A view, a reference to an array, or a pointer, inside a kernel object.
struct Capture {
  std::string name;
  image::CaptureKind kind = image::CaptureKind::View;
  unsigned offset = 0;
  unsigned rank = 1;
  unsigned elementSize = 4;
  bool isConst = false;
  bool isExclusive = false; ///< As in image::Slot.

  bool operator==(const Capture&) const = default;
};

struct ClosureLayout {
  unsigned size = 0;
  unsigned alignment = 1;
  std::vector<Capture> captures;

  bool operator==(const ClosureLayout&) const = default;
};

struct KernelSource {
  /// In the device module. AMP's is `void (ptr closure, ptr domain)`, and any other takes `parameters`.
  std::string entry;
  std::string symbol; ///< The name to give the kernel's reamp_kernel.
  std::string name;   ///< For people: the function that holds the lambda, or the functor's class.
  SourcePosition position;
  unsigned rank = 1;
  std::array<unsigned, 3> tile{}; ///< As in image::KernelImage.
  ClosureLayout closure;

  // For a grid kernel, whose `tile` is 0 unless the source fixes it.
  image::Language language = image::Language::Amp;
  std::vector<image::Parameter> parameters;
  std::array<unsigned, 3> suggestedTile{};
  unsigned mostThreads = image::kMostTileThreads;

  static KernelSource ofGrid(image::Language language, std::string name, SourcePosition position);
  /// Gives the parameter the next place in the closure.
  image::Parameter& addParameter(image::Parameter parameter, unsigned alignment);
  /// Makes a slot of the pointer at that place.
  Capture& addPointer(std::string name, unsigned offset, unsigned elementSize);
  /// Each adds a parameter, with its slot if it has one.
  image::Parameter& addBuffer(const std::string& name, unsigned elementSize);
  image::Parameter& addImage(const std::string& name, unsigned dimensions);
  image::Parameter& addWord(const std::string& name, image::Parameter::Kind kind);
};

struct Remark {
  SourcePosition position;
  std::string message;
};

/// A fault in the user's kernel that only shows in the whole call graph, a target's refusal, or advice.
struct KernelDiagnostic {
  enum class Severity { Remark, Warning, Error };

  Severity severity = Severity::Error;
  Remark finding;
  std::vector<Remark> notes;
};

} // namespace reamp::compiler
