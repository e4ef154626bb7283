#include "runtime/devices/opencl/program.h"

#include "image/shader_abi.h"

namespace reamp::runtime::opencl {
namespace {

const image::Code& firstChoice(const Context& context, const image::KernelImage& image,
                               const image::Code& code) {
  if (!context.description().breaksConditionalBarriers ||
      !(code.features & image::opencl::kConditionalBarriers))
    return fittingCode(context.path(), context.description().limits, image, code);
  const image::Code* folded = foldedVariant(image, code);
  if (!folded)
    fail(REAMP_UNSUPPORTED, describeKernel(image), " has a barrier under a condition, which the driver of ",
         context.path(), " compiles wrongly");
  checkFeatures(context.path(), context.description().limits, image, *folded);
  return *folded;
}

} // namespace

BuiltKernel::BuiltKernel(Context& context, const image::KernelImage& image, const image::Code& code)
    : context_(context), code_(code), limits_(context.description().limits), program_(context),
      kernel_(context) {
  const Description& description = context.description();
  const std::string key =
      concat(description.compiler, "\n", image::opencl::kBuildOptions, "\n", code.program);
  if (std::optional<std::string> cached = context.cache().find(key); !cached || !buildFromBinary(*cached)) {
    buildFromSource(image);
    if (std::string built = binary(); !built.empty())
      context.cache().store(key, built);
  }
  if (!code.tables.empty()) {
    tables_ = std::make_unique<DeviceBuffer>(context, code.tables.size());
    cl_command_queue queue = context.serviceQueue();
    context.check(context.api().clEnqueueWriteBuffer(queue, DeviceBuffer::handleOf(*tables_), CL_FALSE, 0,
                                                     code.tables.size(), code.tables.data(), 0, nullptr,
                                                     nullptr),
                  "load ", describeKernel(image));
    context.checkWork(context.api().clFinish(queue));
  }

  auto threads = queryValue<size_t>(context.api().clGetKernelWorkGroupInfo, handle(), description.device,
                                    CL_KERNEL_WORK_GROUP_SIZE);
  // NVIDIA's driver answers 256 for kernels that it runs with 1,024, so there a launch has to tell.
  if (threads != 0 && (description.info.vendorId != kNvidia || threads < image::kMaxUntiledBlock))
    limits_.groupThreads = std::min<size_t>(limits_.groupThreads, threads);
}

bool BuiltKernel::buildFromBinary(const std::string& binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const size_t size = binary.size();
  cl_int result = CL_SUCCESS;
  program_.reset(context_.api().clCreateProgramWithBinary(
      context_.handle(), 1, &context_.description().device, &size, &bytes, nullptr, &result));
  return result == CL_SUCCESS && build() == CL_SUCCESS && createKernel() == CL_SUCCESS;
}

void BuiltKernel::buildFromSource(const image::KernelImage& image) {
  const Api& api = context_.api();
  const char* source = code_.program.c_str();
  cl_int result = CL_SUCCESS;
  program_.reset(api.clCreateProgramWithSource(context_.handle(), 1, &source, nullptr, &result));
  context_.check(result, "read ", describeKernel(image));
  if (result = build(); result != CL_SUCCESS) {
    std::string log = queryText(api.clGetProgramBuildInfo, program_.get(), context_.description().device,
                                CL_PROGRAM_BUILD_LOG);
    context_.check(result, "compile ", describeKernel(image), log.empty() ? "" : ": ", log);
  }
  context_.check(createKernel(), "find '", code_.entry, "' in ", describeKernel(image));
}

// Some drivers print the count of their warnings, which are about code that the user did not write.
cl_int BuiltKernel::build() {
  return context_.api().clBuildProgram(program_.get(), 1, &context_.description().device,
                                       concat(image::opencl::kBuildOptions, " -w").c_str(), nullptr, nullptr);
}

cl_int BuiltKernel::createKernel() {
  cl_int result = CL_SUCCESS;
  kernel_.reset(context_.api().clCreateKernel(program_.get(), code_.entry.c_str(), &result));
  return result;
}

std::string BuiltKernel::binary() const {
  if (!context_.cache().isOn())
    return "";
  const Api& api = context_.api();
  std::string bytes(queryValue<size_t>(api.clGetProgramInfo, program_.get(), CL_PROGRAM_BINARY_SIZES), '\0');
  char* place = bytes.data();
  if (api.clGetProgramInfo(program_.get(), CL_PROGRAM_BINARIES, sizeof place, static_cast<void*>(&place),
                           nullptr) != CL_SUCCESS)
    return "";
  return bytes;
}

KernelProgram::KernelProgram(Context& context, const image::KernelImage& image, const image::Code& code)
    : context_(context), image_(image), first_(context, image, firstChoice(context, image, code)) {
  if (!first_.code().isFolded && fittingCode(context.path(), first_.limits(), image, code).isFolded)
    foldInsteadOf(first_);
}

bool KernelProgram::foldInsteadOf(const BuiltKernel& refused) const {
  const image::Code* code = refused.code().isFolded ? nullptr : foldedVariant(image_, refused.code());
  if (!code)
    return false;
  std::lock_guard lock(foldingMutex_);
  if (!folded_)
    current_ = &folded_.emplace(context_, image_, *code);
  return true;
}

} // namespace reamp::runtime::opencl
