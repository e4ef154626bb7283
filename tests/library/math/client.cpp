// This host's end of protocol.h. It takes the place of kernels.cpp.
#include "protocol.h"

#include <csignal>
#include <filesystem>
#include <stdexcept>
#include <unistd.h>

namespace {

class Server {
public:
  Server() {
    int requests[2], replies[2];
    if (pipe(requests) != 0 || pipe(replies) != 0)
      throw std::runtime_error("cannot make a pipe");
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename(MATH_SERVER);
    if (fork() == 0) {
      dup2(requests[0], STDIN_FILENO);
      dup2(replies[1], STDOUT_FILENO);
      for (const int end : {requests[0], requests[1], replies[0], replies[1]})
        close(end);
      execlp("sh", "sh", "-c", "exec $REAMP_TEST_EMULATOR \"$0\"", program.c_str(), nullptr);
      _exit(1);
    }
    std::signal(SIGPIPE, SIG_IGN);
    close(requests[0]);
    close(replies[1]);
    requests_ = fdopen(requests[1], "w");
    replies_ = fdopen(replies[0], "r");
  }

  template <class Result, class Argument>
  std::vector<Result> ask(Question question, Function function, const std::vector<Argument>& calls,
                          size_t results) {
    const Request request{question, function, static_cast<int>(calls.size())};
    std::fwrite(&request, sizeof request, 1, requests_);
    std::fwrite(calls.data(), sizeof(Argument), calls.size(), requests_);
    std::fflush(requests_);
    if (const int length = receive<Reply>(1)[0].failureLength)
      throw std::runtime_error(std::string(receive<char>(length).data(), length));
    return receive<Result>(results);
  }

private:
  template <class T>
  std::vector<T> receive(size_t count) {
    std::vector<T> items(count);
    if (std::fread(items.data(), sizeof(T), count, replies_) != count)
      throw std::runtime_error("the other host's program has ended");
    return items;
  }

  std::FILE* requests_;
  std::FILE* replies_;
};

Server& server() {
  static Server only;
  return only;
}

bool askWhether(Question question) {
  return server().ask<char, char>(question, {}, {}, 1)[0] != 0;
}

} // namespace

template <class T>
std::vector<Results<T>> callPrecise(Function function, const std::vector<Arguments<T>>& calls) {
  return server().ask<Results<T>>(sizeof(T) == sizeof(float) ? Question::PreciseFloats
                                                             : Question::PreciseDoubles,
                                  function, calls, calls.size());
}

template std::vector<Results<float>> callPrecise(Function, const std::vector<Arguments<float>>&);
template std::vector<Results<double>> callPrecise(Function, const std::vector<Arguments<double>>&);

std::vector<Results<float>> callFast(Function function, const std::vector<Arguments<float>>& calls) {
  return server().ask<Results<float>>(Question::FastFloats, function, calls, calls.size());
}

bool kernelsFlushWithThisThread() {
  return false;
}

bool deviceFlushesFloats() {
  return askWhether(Question::Flushes);
}

bool deviceHasShaderDriver() {
  return askWhether(Question::HasShaderDriver);
}

bool deviceHasDoubles() {
  return askWhether(Question::HasDoubles);
}
