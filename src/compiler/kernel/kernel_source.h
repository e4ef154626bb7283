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

/// A view, or a reference to an array, inside a kernel object.
struct Capture {
  std::string name;
  image::CaptureKind kind = image::CaptureKind::View;
  unsigned offset = 0;
  unsigned rank = 1;
  unsigned elementSize = 4;
  bool isConst = false;

  bool operator==(const Capture&) const = default;
};

struct ClosureLayout {
  unsigned size = 0;
  unsigned alignment = 1;
  std::vector<Capture> captures;

  bool operator==(const ClosureLayout&) const = default;
};

struct KernelSource {
  std::string entry;  ///< The device module's `void (ptr closure, ptr domain)`.
  std::string symbol; ///< The name to give the kernel's reamp_kernel.
  std::string name;   ///< For people: the function that holds the lambda, or the functor's class.
  SourcePosition position;
  unsigned rank = 1;
  std::array<unsigned, 3> tile{}; ///< As in image::KernelImage.
  ClosureLayout closure;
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
