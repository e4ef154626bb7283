// The other host's end of protocol.h.
#include "protocol.h"

#include <cstdio>
#include <cstring>
#include <exception>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

template <class T>
void send(const T* items, size_t count, int failureLength = 0) {
  const Reply reply{failureLength};
  std::fwrite(&reply, sizeof reply, 1, stdout);
  std::fwrite(items, sizeof(T), count, stdout);
  std::fflush(stdout);
}

template <class T>
void answerCalls(const Request& request,
                 std::vector<Results<T>> call(Function, const std::vector<Arguments<T>>&)) {
  std::vector<Arguments<T>> calls(request.calls);
  calls.resize(std::fread(calls.data(), sizeof calls[0], calls.size(), stdin));
  send(call(request.function, calls).data(), calls.size());
}

void answer(const Request& request) {
  switch (request.question) {
  case Question::PreciseFloats:
    return answerCalls(request, callPrecise<float>);
  case Question::PreciseDoubles:
    return answerCalls(request, callPrecise<double>);
  case Question::FastFloats:
    return answerCalls(request, callFast);
  default:
    const char fact = request.question == Question::Flushes      ? deviceFlushesFloats()
                      : request.question == Question::HasDoubles ? deviceHasDoubles()
                                                                 : deviceHasShaderDriver();
    send(&fact, 1);
  }
}

} // namespace

int main() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  for (Request request; std::fread(&request, sizeof request, 1, stdin) == 1;) {
    try {
      answer(request);
    } catch (const std::exception& error) {
      const int length = static_cast<int>(std::strlen(error.what()));
      send(error.what(), length, length);
    }
  }
}
