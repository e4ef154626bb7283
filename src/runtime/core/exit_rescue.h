// A global view writes its data back after main. If it is older than a GPU's driver, the driver's own exit
// handler has run by then. So a handler of ours, which runs before the driver's, moves such data off the GPU.
// It leaves the program's memory alone, which may be gone if the view was leaked.
#pragma once

namespace reamp::runtime {

class Accelerator;
class Source;

/// To be called once the accelerator's driver has started.
void rescueAtExit(Source& source, Accelerator& accelerator);

void cancelRescue(Source& source) noexcept;

} // namespace reamp::runtime
