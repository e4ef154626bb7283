#include <reamp/abi.h>

#include "compiler/builtins/device_code.h"

using namespace Concurrency::reamp_detail;

/// Gives the place for the message's arguments. If the log is full, that is the unused end of its counts.
EXPORT reamp_message_argument* __reamp_begin_message(uint32_t kind, uint32_t format, uint32_t argumentCount) {
  reamp_message* const log = __reamp_message_log();
  auto& counts = *reinterpret_cast<reamp_message_counts*>(log);
  const bool isPrint = kind == REAMP_MESSAGE_PRINT;
  reamp_message_count& count = isPrint ? counts.prints : counts.failures;
  const uint32_t place = __atomic_fetch_add(&count.kept, 1, __ATOMIC_RELAXED);
  if (place >= (isPrint ? REAMP_MOST_PRINTS : REAMP_MOST_FAILURES)) {
    __atomic_fetch_sub(&count.kept, 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(&count.lost, 1, __ATOMIC_RELAXED);
    return log->arguments;
  }
  reamp_message& message = log[place + (isPrint ? REAMP_FIRST_PRINT : REAMP_FIRST_FAILURE)];
  message.kind = kind;
  message.call_site = __reamp_call_site();
  message.format = format;
  message.thread[0] = __reamp_global_id(0);
  message.thread[1] = __reamp_global_id(1);
  message.thread[2] = __reamp_global_id(2);
  message.argument_count = argumentCount;
  return message.arguments;
}
