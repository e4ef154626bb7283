// Programs reopen `namespace Concurrency`, so that spelling is the real one.
#pragma once

namespace Concurrency {}
namespace concurrency = Concurrency;
