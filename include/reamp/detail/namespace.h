// Programs reopen `namespace Concurrency`, so that spelling is the real one. The internals are in its
// `reamp_detail`, since `using namespace concurrency;` would make a program's own `detail` ambiguous.
#pragma once

namespace Concurrency {}
namespace concurrency = Concurrency;
