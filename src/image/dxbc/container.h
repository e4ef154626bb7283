// The bytes that CreateComputeShader takes.
#pragma once

#include "image/dxbc/program.h"

namespace reamp::image::dxbc {

std::string writeContainer(const Program& program);

/// Reads what writeContainer writes. Throws InvalidShader.
Program readContainer(std::string_view bytes);

/// MD5's rounds with a padding of its own, over all of a container after the checksum's place.
std::array<uint32_t, 4> checksumOf(std::string_view bytes);

} // namespace reamp::image::dxbc
