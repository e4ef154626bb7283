#include "picture.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

const int kJpegQuality = 92;
const int kLargestJpegSide = 65535;

std::runtime_error failure(const char* action, const std::string& path, const std::string& cause) {
  return std::runtime_error(std::string("cannot ") + action + " '" + path + "': " + cause);
}

bool isPng(const std::string& bytes) {
  return bytes.compare(0, 4, "\x89PNG") == 0;
}

bool isJpeg(const std::string& bytes) {
  return bytes.compare(0, 2, "\xFF\xD8") == 0;
}

// stb would make up the rest of a JPEG that stops within a scan.
bool isCutShort(const std::string& bytes) {
  if (isPng(bytes))
    return bytes.rfind("IEND") == std::string::npos;
  return bytes.find("\xFF\xD9", bytes.find("\xFF\xDA")) == std::string::npos;
}

std::string readPictureFile(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file)
    throw failure("read", path, std::strerror(errno));

  std::string bytes;
  std::vector<char> block(1 << 16);
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (!isPng(bytes) && !isJpeg(bytes))
      throw failure("read", path, "it is neither a PNG nor a JPEG picture");
    if (bytes.size() > INT_MAX)
      throw failure("read", path, "it is larger than 2 GB");
  }
  if (std::ferror(file.get()))
    throw failure("read", path, std::strerror(errno));
  if (bytes.empty())
    throw failure("read", path, "the file is empty");
  if (isCutShort(bytes))
    throw failure("read", path, "the file is cut short");
  return bytes;
}

bool namesJpeg(const std::string& path) {
  std::string ending = path.substr(std::min(path.rfind('.'), path.size()));
  for (char& letter : ending)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending == ".jpg" || ending == ".jpeg";
}

void appendBytes(void* bytes, void* data, int size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
}

std::string encode(const Picture& picture, const std::string& path) {
  const int channels = static_cast<int>(picture.channels.size());
  std::vector<unsigned char> samples(picture.channels[0].size() * channels);
  for (size_t i = 0; i < samples.size(); ++i)
    samples[i] = static_cast<unsigned char>(std::lround(picture.channels[i % channels][i / channels]));

  std::string bytes;
  if (!namesJpeg(path))
    stbi_write_png_to_func(appendBytes, &bytes, picture.width, picture.height, channels, samples.data(), 0);
  else if (std::max(picture.width, picture.height) <= kLargestJpegSide)
    stbi_write_jpg_to_func(appendBytes, &bytes, picture.width, picture.height, channels, samples.data(),
                           kJpegQuality);
  if (bytes.empty())
    throw failure("write", path, "the picture is too large for this format");
  return bytes;
}

} // namespace

Picture readPicture(const std::string& path) {
  const std::string bytes = readPictureFile(path);

  Picture picture;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> samples(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &picture.width, &picture.height, &channels, 0),
      stbi_image_free);
  if (!samples) {
    const char* reason = stbi_failure_reason();
    throw failure("read", path, std::string("it cannot be decoded (") + (reason ? reason : "damaged") + ")");
  }

  const size_t pixels = static_cast<size_t>(picture.width) * picture.height;
  picture.channels.assign(channels, std::vector<float>(pixels));
  for (size_t i = 0; i < pixels * channels; ++i)
    picture.channels[i % channels][i / channels] = samples.get()[i];
  return picture;
}

void writePicture(const Picture& picture, const std::string& path) {
  const std::string bytes = encode(picture, path);
  const File file(std::fopen(path.c_str(), "wb"), std::fclose);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0)
    throw failure("write", path, std::strerror(errno));
}
