#include "runtime/api/boundary.h"
#include "runtime/core/source.h"

using namespace reamp::runtime;

namespace {

template <class Create>
reamp_status create(reamp_source** source, const Create& make) {
  return guarded([&] {
    reamp_source*& result = required(source, "source");
    result = make().release();
  });
}

} // namespace

reamp_status reamp_source_create_over_host(const void* data, uint64_t size, int writable,
                                           reamp_source** source) {
  return create(source, [&] { return Source::overHost(data, size, writable != 0); });
}

reamp_status reamp_source_create_homeless(uint64_t size, reamp_source** source) {
  return create(source, [&] { return Source::homeless(size); });
}

reamp_status reamp_source_create_array(reamp_queue* queue, uint64_t size, reamp_access cpuAccess,
                                       reamp_source** source) {
  return create(source, [&] {
    return Source::array(queue ? static_cast<Queue&>(*queue) : defaultQueue(), size, cpuAccess);
  });
}

reamp_status reamp_source_create_staging(reamp_queue* queue, reamp_queue* associated, uint64_t size,
                                         reamp_source** source) {
  return create(source, [&] {
    return Source::staging(required<Queue>(queue, "queue"), required<Queue>(associated, "associated"), size);
  });
}

void reamp_source_make_texture(reamp_source* source, int readWrite) {
  guarded([&] { required<Source>(source, "source").makeTexture(readWrite != 0); });
}

void reamp_source_retain(reamp_source* source) {
  if (source)
    addReference(*source);
}

void reamp_source_release(reamp_source* source) {
  if (source)
    static_cast<Source*>(source)->release();
}

void reamp_loan_open(reamp_source* source) {
  openLoan(*source);
}

void reamp_loan_settle(reamp_loan* loan) {
  reamp_source_release(settleLoan(*loan));
}

reamp_queue* reamp_source_queue(const reamp_source* source) {
  return ask<const Source>(source, "source", &Source::homeQueue);
}

reamp_queue* reamp_source_associated_queue(const reamp_source* source) {
  return ask<const Source>(source, "source", &Source::associatedQueue);
}

reamp_access reamp_source_cpu_access(const reamp_source* source) {
  return ask<const Source>(source, "source", &Source::cpuAccess);
}

reamp_status reamp_source_allocate_host(reamp_source* source) {
  return guarded([&] {
    auto& own = required<Source>(source, "source");
    if (own.programMemory() || own.isHostOnly())
      return;
    std::lock_guard lock(own);
    own.replicaAt(nullptr);
  });
}
