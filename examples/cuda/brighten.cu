// Brightens a photograph whose pixels have three bytes, with one thread for each in blocks of 16 x 16.
#include "../blur/picture.h"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

__host__ __device__ unsigned char brighter(int channel, int amount) {
  return min(max(channel + amount, 0), 255);
}

__global__ void brighten(uchar3* pixels, int width, int height, int amount) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  uchar3& pixel = pixels[y * width + x];
  pixel = make_uchar3(brighter(pixel.x, amount), brighter(pixel.y, amount), brighter(pixel.z, amount));
}

void check(cudaError_t error) {
  if (error != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(error));
}

/// Returns whether the device agrees with the host.
bool brightenPicture(Picture& picture, int amount) {
  // A grey picture becomes a coloured one, and alpha stays as it is.
  if (picture.channels.size() < 3)
    picture.channels.insert(picture.channels.begin(), 2, std::vector<float>(picture.channels[0]));
  std::vector<float>&red = picture.channels[0], &green = picture.channels[1], &blue = picture.channels[2];
  uchar3* pixels = nullptr;
  check(cudaMallocManaged(&pixels, red.size() * sizeof(uchar3)));
  for (size_t i = 0; i < red.size(); ++i)
    pixels[i] = make_uchar3(red[i], green[i], blue[i]);

  const dim3 block(16, 16), grid((picture.width + 15) / 16, (picture.height + 15) / 16);
  brighten<<<grid, block>>>(pixels, picture.width, picture.height, amount);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  bool isCorrect = true;
  auto take = [&](float& channel, unsigned char result) {
    isCorrect = isCorrect && result == brighter(channel, amount);
    channel = result;
  };
  for (size_t i = 0; i < red.size(); ++i) {
    take(red[i], pixels[i].x);
    take(green[i], pixels[i].y);
    take(blue[i], pixels[i].z);
  }
  check(cudaFree(pixels));
  return isCorrect;
}

int main(int count, char** arguments) try {
  char* rest = nullptr;
  const long amount = count == 4 ? std::strtol(arguments[3], &rest, 10) : 40;
  if (count < 3 || count > 4 || (rest && (*rest || rest == arguments[3])) || amount < -255 || amount > 255) {
    std::fprintf(stderr, "usage: brighten INPUT OUTPUT [AMOUNT from -255 to 255]\n");
    return 2;
  }
  Picture picture = readPicture(arguments[1]);
  const bool isCorrect = brightenPicture(picture, amount);
  writePicture(picture, arguments[2]);
  std::printf("Brightened %d x %d pixels by %ld: %s\n", picture.width, picture.height, amount,
              isCorrect ? "correct" : "WRONG");
  return isCorrect ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "brighten: %s\n", error.what());
  return 1;
}
