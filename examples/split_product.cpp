// Splits a matrix product among devices, by the speed that each shows on a few rows.
//
//   split_product [SIZE [DEVICE...]]        by default, every GPU and the CPU
#include <amp.h>

#include <chrono>
#include <cstdio>

using namespace concurrency;

typedef array_view<const float, 2> Matrix;

struct Worker {
  accelerator_view view;
  double rowsPerSecond;
  int rows;
};

// It only queues the work, except on `simd`.
void multiply(const accelerator_view& view, Matrix a, Matrix b, array_view<float, 2> product) {
  product.discard_data();
  parallel_for_each(
      view, product.extent, [=](index<2> i) restrict(amp) {
        float sum = 0;
        for (int k = 0; k < a.extent[1]; ++k)
          sum += a(i[0], k) * b(k, i[1]);
        product[i] = sum;
      });
}

template <class View>
View rowsOf(const View& matrix, int first, int count) {
  return matrix.section(first, 0, count, matrix.extent[1]);
}

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The first run loads the kernel and moves the factors.
double measure(const accelerator_view& view, Matrix a, Matrix b) {
  const int rows = (a.extent[0] + 3) / 4;
  const array_view<float, 2> product(rows, b.extent[1]);
  const auto run = [&] {
    multiply(view, rowsOf(a, 0, rows), b, product);
    view.wait();
  };
  a.synchronize_to(view);
  run();
  return rows / secondsOf(run);
}

std::vector<Worker> chooseWorkers(const std::vector<std::string>& paths) {
  std::vector<accelerator> devices;
  for (const std::string& path : paths)
    devices.push_back(accelerator(std::wstring(path.begin(), path.end())));
  const accelerator cpu(accelerator::direct3d_warp);
  if (paths.empty())
    for (const accelerator& device : accelerator::get_all())
      if (!device.is_emulated || device == cpu || device == accelerator())
        devices.push_back(device);
  // A launch on the CPU returns when it has finished, so the others must have their work by then.
  std::vector<Worker> workers;
  for (bool isCpu : {false, true})
    for (const accelerator& device : devices)
      if ((device == cpu) == isCpu)
        workers.push_back({device.default_view, 0, 0});
  return workers;
}

int main(int argc, char** argv) try {
  const int size = argc > 1 ? std::atoi(argv[1]) : 256;
  if (size < 1 || size > 32768)
    throw std::invalid_argument("the size must be a number from 1 to 32768");
  std::vector<Worker> workers = chooseWorkers({argv + std::min(argc, 2), argv + argc});

  // Small whole numbers keep every sum exact.
  std::vector<float> a(size * size), b(a.size()), product(a.size());
  for (int i = 0; i < size * size; ++i) {
    a[i] = static_cast<float>(i % 7 - 2);
    b[i] = static_cast<float>(i % 11 - 4);
  }
  const Matrix left(size, size, a), right(size, size, b);
  const array_view<float, 2> result(size, size, product);

  double speedLeft = 0;
  for (Worker& worker : workers)
    speedLeft += worker.rowsPerSecond = measure(worker.view, left, right);
  int rowsLeft = size;
  for (Worker& worker : workers) {
    worker.rows = std::min(static_cast<int>(rowsLeft * worker.rowsPerSecond / speedLeft + 0.5), rowsLeft);
    rowsLeft -= worker.rows;
    speedLeft -= worker.rowsPerSecond;
  }

  const double seconds = secondsOf([&] {
    int first = 0;
    for (const Worker& worker : workers) {
      if (worker.rows > 0)
        multiply(worker.view, rowsOf(left, first, worker.rows), right, rowsOf(result, first, worker.rows));
      first += worker.rows;
    }
    for (const Worker& worker : workers)
      worker.view.wait();
  });
  result.synchronize();
  for (const Worker& worker : workers)
    std::printf("%6d rows on %ls, which alone would take %.3g ms\n", worker.rows,
                worker.view.accelerator.description.c_str(), 1000 * size / worker.rowsPerSecond);

  // The product times a vector must equal `a` times `b` times that vector.
  std::vector<double> sums(size), errors(size);
  for (int i = 0; i < size * size; ++i)
    sums[i / size] += b[i] * (1 + i % size % 5);
  for (int i = 0; i < size * size; ++i)
    errors[i / size] += a[i] * sums[i % size] - double(product[i]) * (1 + i % size % 5);
  const bool isRight = std::count(errors.begin(), errors.end(), 0) == size;
  std::printf("together %.3g ms, last element %g: %s\n", 1000 * seconds, product.back(),
              isRight ? "correct" : "WRONG");
  return isRight ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "split_product: %s\n", error.what());
  return 1;
}
