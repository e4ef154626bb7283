// Markers for Visual Studio's Concurrency Visualizer. As on Windows when it is not running, nothing is
// recorded.
#pragma once

#include <windows.h>

namespace Concurrency {
namespace diagnostic {

enum marker_importance { critical_importance = 1, high_importance, normal_importance, low_importance };

class marker_series {
public:
  template <class... Names>
  marker_series(const Names&...) {}

  template <class... Level>
  bool is_enabled(Level...) {
    return false;
  }
  template <class... Text>
  void write_flag(const Text&...) {}
  template <class... Text>
  void write_alert(const Text&...) {}
  template <class... Text>
  void write_message(const Text&...) {}
};

class span {
public:
  template <class... Text>
  span(const marker_series&, const Text&...) {}
};

} // namespace diagnostic
} // namespace Concurrency
