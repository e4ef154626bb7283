// clang-format off
// options: --reamp-msvc
#include <AtlBase.h> // error: 'AtlBase.h' belongs to COM, which Reamp does not cover
