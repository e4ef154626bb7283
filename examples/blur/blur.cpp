// Blurs a picture with a serial loop, a plain kernel and a tiled kernel, and compares the three.
//
//   blur [INPUT [OUTPUT]]
//
// The default input is cat.png beside the program: "Chelsea the cat" by Stefan van der Walt, CC0.
#include "gaussian.h"
#include "picture.h"

#include <amp.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

using namespace concurrency;

namespace {

using Channel = std::vector<float>;
using Blur = void (*)(const Channel& input, Channel& output, int height, int width);

void blurSerially(const Channel& input, Channel& output, int height, int width) {
  using gaussian::clampIndex;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      float sum = 0;
      for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
          sum += gaussian::weight(dy, dx) *
                 input[clampIndex(y + dy, height) * width + clampIndex(x + dx, width)];
      output[y * width + x] = sum;
    }
  }
}

template <void Kernel(const accelerator_view&, array_view<const float, 2>, array_view<float, 2>)>
void blurOnDevice(const Channel& input, Channel& output, int height, int width) {
  const array_view<float, 2> result(height, width, output);
  Kernel(accelerator().default_view, array_view<const float, 2>(height, width, input), result);
  result.synchronize();
}

Picture timeBlur(const char* name, Blur blur, const Picture& input) {
  // The first launch starts the device and loads the kernel.
  Channel onePixel(1);
  blur(Channel(1), onePixel, 1, 1);

  Picture output = input;
  const auto start = std::chrono::steady_clock::now();
  for (size_t channel = 0; channel < input.channels.size(); ++channel)
    blur(input.channels[channel], output.channels[channel], input.height, input.width);
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;

  std::printf("  %-13s %9.3f ms\n", name, elapsed.count());
  return output;
}

std::string besideProgram(const std::string& program, const char* name) {
  return program.substr(0, program.find_last_of("/\\") + 1) + name;
}

int blurFile(const std::string& inputPath, const std::string& outputPath) {
  const Picture input = readPicture(inputPath);
  const accelerator device;
  std::printf("Picture: %s, %d x %d, %s\n", inputPath.c_str(), input.width, input.height,
              input.channels.size() < 3 ? "grey" : "colour");
  std::printf("Device:  %ls (%ls)\n", device.device_path.c_str(), device.description.c_str());
  std::printf("Times, with copies to and from the device:\n");

  const Picture serial = timeBlur("serial loop", blurSerially, input);
  const Picture plain = timeBlur("plain kernel", blurOnDevice<gaussian::blurPlain>, input);
  const Picture tiled = timeBlur("tiled kernel", blurOnDevice<gaussian::blurTiled>, input);

  // Sixteenths of small whole numbers are exact in a float, so no tolerance is needed.
  if (plain.channels != serial.channels || tiled.channels != serial.channels) {
    std::fprintf(stderr, "blur: the %s kernel disagrees with the serial loop\n",
                 plain.channels != serial.channels ? "plain" : "tiled");
    return 1;
  }
  writePicture(tiled, outputPath);
  std::printf("All three agree. Wrote %s\n", outputPath.c_str());
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  if (argc > 3 || (argc > 1 && argv[1][0] == '-')) {
    std::fprintf(stderr, "usage: blur [INPUT.png|jpg [OUTPUT.png|jpg]]\n");
    return 2;
  }
  try {
    return blurFile(argc > 1 ? argv[1] : besideProgram(argv[0], "cat.png"),
                    argc > 2 ? argv[2] : "blurred.png");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "blur: %s\n", error.what());
    return 1;
  }
}
