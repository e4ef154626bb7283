// The images of OpenCL C, and HLSL's textures and typed buffers. A texel is four words: the bits of floats,
// or integers, as the image's channels are.
#include "compiler/builtins/device_code.h"
#include "image/grid_abi.h"

using namespace reamp::image;

using Words = uint32_t __attribute__((ext_vector_type(4)));
using Ints = int32_t __attribute__((ext_vector_type(4)));
using Reals = float __attribute__((ext_vector_type(4)));

extern "C" DEVICE float __reamp_half_to_float(uint32_t half);
extern "C" DEVICE uint32_t __reamp_float_to_half(float real);

namespace {

DEVICE uint32_t bitsOf(float real) {
  return __builtin_bit_cast(uint32_t, real);
}

DEVICE int clamped(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

DEVICE bool holds(const ImageArgument& image, Ints place) {
  auto isBelow = [](int index, int size) {
    return static_cast<uint32_t>(index) < static_cast<uint32_t>(size);
  };
  return isBelow(place.x, image.size[0]) && isBelow(place.y, image.size[1]) &&
         isBelow(place.z, image.size[2]);
}

DEVICE uint32_t firstChannel(const ImageArgument& image, Ints place) {
  return ((place.z * image.size[1] + place.y) * image.size[0] + place.x) * image.channels;
}

DEVICE uint32_t loadChannel(const ImageArgument& image, uint32_t number) {
  if (image.channelBytes == 4)
    return reinterpret_cast<const uint32_t*>(image.texels)[number];
  return image.channelBytes == 2 ? reinterpret_cast<const uint16_t*>(image.texels)[number]
                                 : reinterpret_cast<const uint8_t*>(image.texels)[number];
}

DEVICE void storeChannel(const ImageArgument& image, uint32_t number, uint32_t bits) {
  if (image.channelBytes == 4)
    reinterpret_cast<uint32_t*>(image.texels)[number] = bits;
  else if (image.channelBytes == 2)
    reinterpret_cast<uint16_t*>(image.texels)[number] = static_cast<uint16_t>(bits);
  else
    reinterpret_cast<uint8_t*>(image.texels)[number] = static_cast<uint8_t>(bits);
}

DEVICE uint32_t largestOf(const ImageArgument& image) {
  return ~0U >> (32 - 8 * image.channelBytes);
}

/// A device's division need not round correctly, and the largest code must give exactly 1.
template <uint32_t Largest>
DEVICE float fractionOf(int32_t code) {
  constexpr float head = 1.0F / (Largest + 1);
  constexpr auto tail = static_cast<float>(1.0 / Largest - 1.0 / (Largest + 1));
  return static_cast<float>(code) * head + static_cast<float>(code) * tail;
}

DEVICE uint32_t decode(const ImageArgument& image, uint32_t bits) {
  const uint32_t unused = 32 - 8 * image.channelBytes;
  const int32_t withSign = static_cast<int32_t>(bits << unused) >> unused;
  switch (image.kind) {
  case ChannelKind::Float:
    return image.channelBytes == 2 ? bitsOf(__reamp_half_to_float(bits)) : bits;
  case ChannelKind::UnsignedNorm:
    return bitsOf(image.channelBytes == 1 ? fractionOf<0xff>(withSign & 0xff)
                                          : fractionOf<0xffff>(withSign & 0xffff));
  case ChannelKind::SignedNorm:
    return bitsOf(__builtin_fmaxf(
        image.channelBytes == 1 ? fractionOf<0x7f>(withSign) : fractionOf<0x7fff>(withSign), -1));
  default:
    return image.kind == ChannelKind::Signed ? withSign : bits;
  }
}

DEVICE uint32_t encode(const ImageArgument& image, uint32_t word) {
  const float real = __builtin_bit_cast(float, word);
  const bool isSigned = image.kind == ChannelKind::SignedNorm || image.kind == ChannelKind::Signed;
  const uint32_t largest = largestOf(image) >> isSigned;
  switch (image.kind) {
  case ChannelKind::Float:
    return image.channelBytes == 2 ? __reamp_float_to_half(real) : word;
  case ChannelKind::Unsigned:
    return word < largest ? word : largest;
  case ChannelKind::Signed:
    return clamped(static_cast<int>(word), static_cast<int>(~largest), static_cast<int>(largest));
  default:
    const float fitting = real != real ? 0 : __builtin_fminf(__builtin_fmaxf(real, isSigned ? -1 : 0), 1);
    return static_cast<int32_t>(__builtin_rintf(fitting * static_cast<float>(largest)));
  }
}

DEVICE uint32_t sourceOf(const ImageArgument& image, int component) {
  return image.components >> 8 * component & 0xff;
}

/// In texels.
DEVICE float positionOf(float coordinate, int size, uint32_t sampler) {
  if ((sampler & kAddressingMask) == kRepeat)
    coordinate -= __builtin_floorf(coordinate);
  if ((sampler & kAddressingMask) == kMirroredRepeat)
    coordinate = __builtin_fabsf(coordinate - 2 * __builtin_rintf(coordinate / 2));
  return sampler & kNormalizedCoordinates ? coordinate * static_cast<float>(size) : coordinate;
}

DEVICE int addressed(int index, int size, uint32_t sampler) {
  const uint32_t mode = sampler & kAddressingMask;
  if (mode == kRepeat)
    return index < 0 ? index + size : index >= size ? index - size : index;
  return mode == kClampToBorder ? index : clamped(index, 0, size - 1);
}

} // namespace

/// Outside the image it is the border: channels of 0.
EXPORT Words __reamp_read_texel(const ImageArgument& image, Ints place) {
  const bool isInside = holds(image, place);
  const uint32_t one = image.kind >= ChannelKind::Unsigned ? 1 : bitsOf(1);
  Words texel = 0;
  for (int component = 0; component < 4; ++component) {
    const uint32_t source = sourceOf(image, component);
    uint32_t word = source == kOneComponent ? one : 0;
    if (isInside && source < kZeroComponent)
      word = decode(image, loadChannel(image, firstChannel(image, place) + source));
    texel = Words{texel.y, texel.z, texel.w, word};
  }
  return texel;
}

/// In Direct3D, all of a texel outside is 0.
EXPORT Words __reamp_load_texel(const ImageArgument& image, Ints place) {
  return holds(image, place) ? __reamp_read_texel(image, place) : 0;
}

EXPORT void __reamp_write_texel(const ImageArgument& image, Ints place, Words texel) {
  if (!holds(image, place))
    return;
  // Red comes last, since a channel that stands for several components takes that.
  for (int component = 3; component >= 0; --component) {
    if (const uint32_t source = sourceOf(image, component); source < kZeroComponent)
      storeChannel(image, firstChannel(image, place) + source, encode(image, texel.w));
    texel = texel.wxyz;
  }
}

/// For an atomic operation on an image of words. Outside the image it is one that the guards refuse.
EXPORT uint32_t* __reamp_texel_address(const ImageArgument& image, Ints place) {
  return reinterpret_cast<uint32_t*>(image.texels) + (holds(image, place) ? firstChannel(image, place) : ~0U);
}

/// 0 to 2 are the sizes, 3 is OpenCL's channel order, and 4 its channel type.
EXPORT int __reamp_query_image(const ImageArgument& image, int question) {
  return question < 3 ? image.size[question] : static_cast<int>(question == 3 ? image.order : image.type);
}

EXPORT Words __reamp_sample_texel(const ImageArgument& image, uint32_t sampler, Ints place) {
  return __reamp_read_texel(image, Ints{addressed(place.x, image.size[0], sampler),
                                        addressed(place.y, image.size[1], sampler),
                                        addressed(place.z, image.size[2], sampler), 0});
}

/// With a `gathered` component from 0 to 3, it gives that of the four texels that a linear filter would mix.
EXPORT Words __reamp_sample(const ImageArgument& image, uint32_t sampler, Reals at, int dimensions,
                            int gathered) {
  const bool mixes = gathered >= 0 || ((sampler & kLinearFilter) && image.kind < ChannelKind::Unsigned);
  const float half = mixes ? 0.5f : 0;
  const Reals position{positionOf(at.x, image.size[0], sampler) - half,
                       dimensions > 1 ? positionOf(at.y, image.size[1], sampler) - half : 0,
                       dimensions > 2 ? positionOf(at.z, image.size[2], sampler) - half : 0, 0};
  const Reals whole = __builtin_elementwise_floor(position);
  const Reals part = position - whole;
  const Ints first{static_cast<int>(whole.x), static_cast<int>(whole.y), static_cast<int>(whole.z), 0};
  Words result = 0;
  for (int corner = 0; corner < (mixes ? 1 << dimensions : 1); ++corner) {
    const Ints step{corner & 1, corner >> 1 & 1, corner >> 2, 0};
    const Words texel = __reamp_sample_texel(image, sampler, first + step);
    const float weight =
        (step.x ? part.x : 1 - part.x) * (step.y ? part.y : 1 - part.y) * (step.z ? part.z : 1 - part.z);
    if (gathered >= 0)
      result = Words{result.y, result.z, result.w, texel[gathered]};
    else
      result = mixes ? __builtin_bit_cast(Words, __builtin_bit_cast(Reals, result) +
                                                     weight * __builtin_bit_cast(Reals, texel))
                     : texel;
  }
  return gathered >= 0 ? result.zwyx : result;
}
