#include "handles.h"

#include <fstream>

namespace {

#define EXPECT_REFUSED(call, words)                                                                          \
  EXPECT_NE(call, REAMP_OK);                                                                                 \
  EXPECT_THAT(reamp_last_error(), testing::HasSubstr(words))

TEST(Buffers, MoveAnyBytes) {
  const Data<char> first(std::vector(10, 'a')), second(std::vector(10, 'b'));
  EXPECT_OK(reamp_buffer_write(first.get(), 1, "xyz", 3));
  EXPECT_OK(reamp_buffer_fill(second.get(), 7, '-', 2));
  EXPECT_OK(reamp_buffer_copy(second.get(), 1, first.get(), 2, 3));
  EXPECT_OK(reamp_buffer_copy(second.get(), 2, second.get(), 1, 3));
  EXPECT_EQ(std::string(second.values().data(), 10), "byyzabb--b");
}

TEST(Buffers, RefuseWrongSizes) {
  const Data<int> data(counting<int>(4));
  reamp_buffer* made = nullptr;
  int words[5] = {};
  EXPECT_REFUSED(reamp_buffer_create(nullptr, 0, nullptr, &made), "at least one byte");
  EXPECT_EQ(reamp_buffer_create(nullptr, UINT64_MAX, nullptr, &made), REAMP_OUT_OF_MEMORY);
  EXPECT_REFUSED(reamp_buffer_write(data.get(), 0, words, 20),
                 "20 bytes from offset 0 do not fit a buffer of 16");
  EXPECT_REFUSED(reamp_buffer_read(data.get(), UINT64_MAX, words, 2), "do not fit");
  EXPECT_REFUSED(reamp_buffer_fill(data.get(), 17, 0, 0), "do not fit");
  EXPECT_REFUSED(reamp_buffer_copy(data.get(), 0, data.get(), 8, 9), "do not fit");
  for (const auto& [shape, reason] : {std::pair(reamp_image_shape{1, REAMP_FLOAT, 1, 1, 0}, "channel_order"),
                                      {{REAMP_R, 1, 1, 1, 0}, "channel_type"},
                                      {{REAMP_R, REAMP_FLOAT, 1, 0, 1}, "size (1, 0, 1)"},
                                      {{REAMP_R, REAMP_FLOAT, 1 << 30, 1 << 30, 1 << 30}, "4 GiB"}}) {
    EXPECT_REFUSED(reamp_image_create(nullptr, &shape, nullptr, &made), reason);
  }
  EXPECT_EQ(made, nullptr);
  EXPECT_EQ(data.values(), counting<int>(4));
}

TEST(Handles, MustNotBeNull) {
  const Data<int> data(1);
  const Function scale("kernels.cl", "scale");
  reamp_function* function = nullptr;
  reamp_module* module = nullptr;
  int64_t word = 0;
  EXPECT_REFUSED(reamp_buffer_create(nullptr, 4, nullptr, nullptr), "'buffer' is a null pointer");
  EXPECT_REFUSED(reamp_buffer_read(nullptr, 0, &word, 4), "'buffer'");
  EXPECT_REFUSED(reamp_buffer_write(data.get(), 0, nullptr, 4), "'data'");
  EXPECT_REFUSED(reamp_buffer_copy(data.get(), 0, nullptr, 0, 4), "'from'");
  EXPECT_REFUSED(reamp_module_load(nullptr, 9, &module), "'bytes'");
  EXPECT_REFUSED(reamp_module_load_file(nullptr, &module), "'path'");
  EXPECT_REFUSED(reamp_function_create(nullptr, "scale", &function), "'module'");
  EXPECT_REFUSED(reamp_bind_buffer(scale.get(), "from", nullptr), "'buffer'");
  EXPECT_REFUSED(reamp_bind_value(scale.get(), nullptr, &word, 4), "'name'");
  EXPECT_REFUSED(reamp_bind_local(nullptr, "0", 4), "'function'");
  EXPECT_REFUSED(reamp_dispatch(nullptr, nullptr, 1, 1, 1), "'function'");
  EXPECT_REFUSED(reamp_dispatch_range(nullptr, scale.get(), 1, nullptr, nullptr, nullptr), "'global_size'");
  EXPECT_REFUSED(reamp_timestamp_elapsed(nullptr, nullptr, &word), "'start'");
  EXPECT_EQ(reamp_function_parameter(nullptr, 0), nullptr);
  reamp_buffer_release(nullptr);
  reamp_function_release(nullptr);
  reamp_timestamp_release(nullptr);
}

TEST(Modules, AreCheckedBeforeTheyAreLoaded) {
  std::ifstream file(moduleFile("images.cl"), std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  reamp_module *module = nullptr, *again = nullptr;
  reamp_function* function = nullptr;
  auto loadChanged = [&](size_t place) {
    std::string changed = bytes;
    changed[place] ^= 2;
    return reamp_module_load(changed.data(), changed.size(), &module);
  };
  EXPECT_REFUSED(loadChanged(0), "not the output of");
  EXPECT_REFUSED(loadChanged(8), "version");
  EXPECT_REFUSED(loadChanged(bytes.size() / 2), "damaged");
  EXPECT_REFUSED(reamp_module_load(bytes.data(), bytes.size() - 1, &module), "cannot load the module");
  EXPECT_REFUSED(reamp_module_load(bytes.data(), 0, &module), "not the output of");
  EXPECT_REFUSED(reamp_module_load_file("/", &module), "cannot read '/': Is a directory");

  EXPECT_OK(reamp_module_load(bytes.data(), bytes.size(), &module));
  EXPECT_OK(reamp_module_load_file(moduleFile("images.cl").c_str(), &again));
  EXPECT_EQ(module, again);
  EXPECT_STREQ(reamp_module_kernel_name(module, 2), "volumes");
  EXPECT_EQ(reamp_module_kernel_name(module, 3), nullptr);
  EXPECT_REFUSED(reamp_function_create(module, "blur", &function),
                 "no kernel 'blur'; there are shift, sample, volumes");
  EXPECT_REFUSED(reamp_function_create(module, nullptr, &function), "needs a name");
}

TEST(Bindings, DescribeThemselves) {
  const Function move("kernels.cl", "move"), places("shaders.hlsl", "places");
  const reamp_parameter_info* change = reamp_function_parameter(move.get(), 1);
  EXPECT_EQ(
      std::tuple(std::string(change->name), std::string(change->register_name), change->kind, change->size),
      std::tuple("change", "1", 0U, 48U));
  EXPECT_EQ(reamp_function_parameter(move.get(), 4), nullptr);
  EXPECT_EQ(reamp_function_group_size(move.get(), 0), 0U);
  EXPECT_EQ(reamp_function_group_size(places.get(), 0), 3U);
}

TEST(Bindings, RefuseWhatDoesNotFit) {
  const Data<float> data(counting<float>(5)), image(4, {REAMP_R, REAMP_FLOAT, 2, 2, 0});
  Function scale("kernels.cl", "scale"), advance("shaders.hlsl", "advance"), filter("shaders.hlsl", "filter"),
      sample("images.cl", "sample");
  EXPECT_REFUSED(scale.tryBind("size", 1),
                 "no parameter or register 'size'; it has from (0), to (1), factor (2)");
  EXPECT_REFUSED(scale.tryBind("factor", 1.0), "has 4 bytes, but was given 8");
  EXPECT_REFUSED(scale.tryBind("factor", data), "takes a value, but was given a buffer");
  EXPECT_REFUSED(scale.tryBind("to", Local{4}), "takes a buffer, but was given local memory");
  EXPECT_REFUSED(advance.tryBind("t3", data), "whole elements of 24 bytes, but was given 20");
  EXPECT_REFUSED(advance.tryBind("b1", data), "'Settings' (b1) of the kernel 'advance'");
  EXPECT_REFUSED(filter.tryBind("t2", data), "takes a whole 2-D image, but was given a buffer");
  EXPECT_REFUSED(filter.tryBind("t2", Data<int>(4, {REAMP_R, REAMP_INT32, 2, 2, 0})),
                 "takes texels of reals");
  EXPECT_REFUSED(sample.tryBind("sampler", Sampler{0}), "one filter");
  EXPECT_REFUSED(sample.tryBind("sampler", Sampler{REAMP_SAMPLER_LINEAR | REAMP_SAMPLER_REPEAT}),
                 "normalised");
  EXPECT_REFUSED(reamp_dispatch(nullptr, filter.bind("t2", image).get(), 1, 1, 1), "is not bound");

  const size_t one = 1;
  EXPECT_OK(reamp_bind_buffer_range(scale.pass(data, data, 2.0F).get(), "to", data.get(), 2, 8));
  EXPECT_REFUSED(reamp_dispatch_range(nullptr, scale.get(), 1, nullptr, &one, nullptr),
                 "'to', which is not aligned to 4 bytes");
  EXPECT_EQ(data.values(), counting<float>(5));
}

TEST(Dispatches, RefuseWrongRanges) {
  const Data<int> data(64);
  Function required("kernels.cl", "required"), hinted("kernels.cl", "hinted"), scan("kernels.cl", "scan");
  auto run = [&](Function& function, const std::vector<size_t>& global, const std::vector<size_t>& local) {
    return reamp_dispatch_range(nullptr, function.pass(data).get(), global.size(), nullptr, global.data(),
                                local.data());
  };
  EXPECT_REFUSED(run(hinted, {10}, {4}), "10 work-items in dimension 0, which groups of 4 do not divide");
  EXPECT_REFUSED(run(hinted, {0}, {1}), "needs at least one");
  EXPECT_REFUSED(run(hinted, {1, 1, 1, 1}, {1, 1, 1, 1}), "4 dimensions");
  EXPECT_REFUSED(run(hinted, {64, 64}, {64, 64}), "at most 1024 threads");
  EXPECT_REFUSED(run(required, {8, 4}, {4, 4}), "requires (8, 4, 1)");
  EXPECT_REFUSED(reamp_dispatch(nullptr, hinted.get(), 1, 1, 1), "no group size");
  EXPECT_REFUSED(reamp_dispatch(nullptr, required.get(), UINT32_MAX, UINT32_MAX, 9), "more than");
  EXPECT_REFUSED(run(scan.pass(data, Local{30'000}, Local{30'000}, Local{1}), {1}, {1}),
                 "bytes of local memory");
}

TEST(Dispatches, AreTimedAndMoveDataBetweenDevices) {
  const Data<float> data(counting<float>(1000));
  const size_t count = 1000;
  Function scale = Function("kernels.cl", "scale").pass(data, data, 2.0F);
  reamp_device* other = nullptr;
  reamp_timestamp *start = nullptr, *end = nullptr;
  int64_t nanoseconds = 0;
  EXPECT_OK(reamp_device_find("checked", &other));
  EXPECT_OK(reamp_timestamp_create(nullptr, &start));
  scale.run({count});
  EXPECT_OK(
      reamp_dispatch_range(reamp_device_default_queue(other), scale.get(), 1, nullptr, &count, nullptr));
  scale.run({count});
  EXPECT_OK(reamp_timestamp_create(nullptr, &end));
  EXPECT_OK(reamp_timestamp_elapsed(start, end, &nanoseconds));
  EXPECT_GT(nanoseconds, 0);
  EXPECT_EQ(data.values(), tabulated<float>(1000, [](int i) { return 8 * i + 49; }));
  reamp_timestamp_release(start);
  reamp_timestamp_release(end);
}

} // namespace
