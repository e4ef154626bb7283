// Reads and writes picture files. A failure is a std::runtime_error that names the file and the cause.
#pragma once

#include <string>
#include <vector>

/// Grey, grey and alpha, RGB or RGBA, with each channel apart: rows of values from 0 to 255.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::vector<float>> channels;
};

/// Takes PNG and JPEG. A 16-bit PNG is reduced to 8 bits.
Picture readPicture(const std::string& path);

/// Writes JPEG if the name ends in .jpg or .jpeg, and PNG otherwise.
void writePicture(const Picture& picture, const std::string& path);
