// The C API, with handles that free themselves and calls that are expected to succeed.
#pragma once

#include <gmock/gmock.h>
#include <reamp/compute.h>

#include <filesystem>
#include <memory>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, REAMP_OK) << reamp_last_error()

template <class T>
std::vector<T> tabulated(int count, const auto& function) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = static_cast<T>(function(i));
  return values;
}

template <class T>
std::vector<T> counting(int count) {
  return tabulated<T>(count, std::identity());
}

template <class T>
class Data {
public:
  explicit Data(const std::vector<T>& values, const reamp_image_shape& shape = {}) {
    reamp_buffer* made = nullptr;
    EXPECT_OK(shape.width ? reamp_image_create(nullptr, &shape, values.data(), &made)
                          : reamp_buffer_create(nullptr, values.size() * sizeof(T), values.data(), &made));
    buffer_.reset(made, reamp_buffer_release);
  }
  explicit Data(size_t count, const reamp_image_shape& shape = {}) : Data(std::vector<T>(count), shape) {}

  reamp_buffer* get() const { return buffer_.get(); }

  std::vector<T> values() const {
    std::vector<T> copy(reamp_buffer_size(get()) / sizeof(T));
    EXPECT_OK(reamp_buffer_read(get(), 0, copy.data(), copy.size() * sizeof(T)));
    return copy;
  }

private:
  std::shared_ptr<reamp_buffer> buffer_;
};

struct Local {
  size_t bytes;
};

struct Sampler {
  uint32_t bits;
};

inline std::string moduleFile(const std::string& source) {
#ifdef _WIN32
  std::filesystem::path program = _pgmptr;
#else
  std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
#endif
  return program.replace_filename(source + ".reamp").string();
}

class Function {
public:
  Function(const std::string& source, const char* name) {
    reamp_module* module = nullptr;
    reamp_function* made = nullptr;
    EXPECT_OK(reamp_module_load_file(moduleFile(source).c_str(), &module));
    EXPECT_OK(reamp_function_create(module, name, &made));
    function_.reset(made, reamp_function_release);
  }

  reamp_function* get() const { return function_.get(); }

  template <class Argument>
  Function& bind(const char* name, const Argument& argument) {
    EXPECT_OK(tryBind(name, argument));
    return *this;
  }

  /// By position, as clSetKernelArg does it.
  Function& pass(const auto&... arguments) {
    int position = 0;
    (bind(std::to_string(position++).c_str(), arguments), ...);
    return *this;
  }

  void run(const std::vector<size_t>& global, const std::vector<size_t>& local = {},
           const std::vector<size_t>& offset = {}) const {
    EXPECT_OK(reamp_dispatch_range(nullptr, get(), global.size(), offset.empty() ? nullptr : offset.data(),
                                   global.data(), local.empty() ? nullptr : local.data()));
  }

  void dispatch(uint32_t x, uint32_t y = 1, uint32_t z = 1) const {
    EXPECT_OK(reamp_dispatch(nullptr, get(), x, y, z));
  }

  template <class T>
  reamp_status tryBind(const char* name, const Data<T>& data) {
    return reamp_bind_buffer(get(), name, data.get());
  }
  reamp_status tryBind(const char* name, const Local& local) {
    return reamp_bind_local(get(), name, local.bytes);
  }
  reamp_status tryBind(const char* name, const Sampler& sampler) {
    return reamp_bind_sampler(get(), name, sampler.bits);
  }
  reamp_status tryBind(const char* name, const auto& value) {
    return reamp_bind_value(get(), name, &value, sizeof value);
  }

private:
  std::shared_ptr<reamp_function> function_;
};

inline auto nearAll(const std::vector<float>& expected, float tolerance = 1e-5F) {
  return testing::Pointwise(testing::FloatNear(tolerance), expected);
}
