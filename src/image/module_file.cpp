#include "image/module_file.h"

#include "image/kernel_image.h"

namespace reamp::image {
namespace {

constexpr std::string_view kModuleMagic = "REAMPMOD";

uint64_t hashOf(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (char byte : bytes)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

uint64_t takeNumber(std::string_view& bytes) {
  if (bytes.size() < sizeof(uint64_t))
    throw InvalidImage("it is cut short");
  uint64_t number = 0;
  for (size_t place = 0; place < sizeof number; ++place)
    number |= uint64_t{static_cast<unsigned char>(bytes[place])} << 8 * place;
  bytes.remove_prefix(sizeof number);
  return number;
}

} // namespace

std::string wrapModule(std::string_view library) {
  std::string bytes(kModuleMagic);
  for (uint64_t number : {kModuleVersion, uint64_t{library.size()}, hashOf(library)})
    for (size_t place = 0; place < sizeof number; ++place)
      bytes += static_cast<char>(number >> 8 * place);
  return bytes += library;
}

std::string_view unwrapModule(std::string_view bytes) {
  if (!bytes.starts_with(kModuleMagic))
    throw InvalidImage("it is not the output of 'reamp compile'");
  bytes.remove_prefix(kModuleMagic.size());
  if (const uint64_t version = takeNumber(bytes); version == 0 || version > kModuleVersion)
    throw InvalidImage("it has format version " + std::to_string(version) +
                       ", but this runtime reads up to version " + std::to_string(kModuleVersion));
  const uint64_t size = takeNumber(bytes);
  const uint64_t hash = takeNumber(bytes);
  if (size > bytes.size())
    throw InvalidImage("it is cut short");
  if (hashOf(bytes.substr(0, size)) != hash)
    throw InvalidImage("it is damaged");
  return bytes.substr(0, size);
}

} // namespace reamp::image
