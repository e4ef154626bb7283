#include "runtime/devices/vulkan/float_controls.h"

#include <algorithm>
#include <cstring>

namespace reamp::runtime::vulkan {
namespace {

// From the SPIR-V specification.
constexpr size_t kHeaderWords = 5;
enum Opcode : uint32_t { OpExtension = 10, OpEntryPoint = 15, OpExecutionMode = 16, OpCapability = 17 };
constexpr char kExtension[24] = "SPV_KHR_float_controls";

struct Control {
  uint32_t capability;
  uint32_t mode;
  VkBool32 forFloats;
  VkBool32 forDoubles;
  VkShaderFloatControlsIndependence independence;
};

uint32_t firstWord(Opcode opcode, uint32_t words) {
  return words << 16 | opcode;
}

/// The place of the first instruction that fits, or the module's size.
size_t findInstruction(const std::vector<uint32_t>& module, const auto& fits) {
  size_t place = kHeaderWords;
  while (place < module.size() && !fits(module[place] & 0xffff))
    place += std::max(module[place] >> 16, 1U);
  return std::min(place, module.size());
}

} // namespace

void requestFloatControls(std::vector<uint32_t>& module,
                          const VkPhysicalDeviceFloatControlsProperties& device, bool usesDouble) {
  const size_t afterCapabilities = findInstruction(module, [](uint32_t op) { return op != OpCapability; });
  const size_t entry = findInstruction(module, [](uint32_t op) { return op == OpEntryPoint; });
  if (entry + 2 >= module.size() || entry + (module[entry] >> 16) > module.size())
    return;

  // SignedZeroInfNanPreserve, DenormPreserve and RoundingModeRTE.
  const Control controls[] = {{4466, 4461, device.shaderSignedZeroInfNanPreserveFloat32,
                               device.shaderSignedZeroInfNanPreserveFloat64,
                               VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL},
                              {4464, 4459, device.shaderDenormPreserveFloat32,
                               device.shaderDenormPreserveFloat64, device.denormBehaviorIndependence},
                              {4467, 4462, device.shaderRoundingModeRTEFloat32,
                               device.shaderRoundingModeRTEFloat64, device.roundingModeIndependence}};
  std::vector<uint32_t> declarations;
  std::vector<uint32_t> modes;
  for (const Control& control : controls) {
    const bool forDoubles = usesDouble && control.forDoubles;
    const bool mustAgree = usesDouble && control.independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    if ((!control.forFloats && !forDoubles) || (mustAgree && control.forFloats != control.forDoubles))
      continue;
    declarations.insert(declarations.end(), {firstWord(OpCapability, 2), control.capability});
    for (uint32_t bits : {32U, 64U})
      if (bits == 32 ? control.forFloats != 0 : forDoubles)
        modes.insert(modes.end(), {firstWord(OpExecutionMode, 4), module[entry + 2], control.mode, bits});
  }
  if (modes.empty())
    return;

  uint32_t extension[1 + sizeof kExtension / sizeof(uint32_t)];
  extension[0] = firstWord(OpExtension, std::size(extension));
  std::memcpy(extension + 1, kExtension, sizeof kExtension);
  declarations.insert(declarations.end(), std::begin(extension), std::end(extension));
  module.insert(module.begin() + entry + (module[entry] >> 16), modes.begin(), modes.end());
  module.insert(module.begin() + afterCapabilities, declarations.begin(), declarations.end());
}

} // namespace reamp::runtime::vulkan
