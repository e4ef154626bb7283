#include "runtime/support/fork.h"

#include <atomic>
#include <pthread.h>
#include <thread>

namespace reamp::runtime {
namespace {

struct Node {
  std::mutex mutex;
  Node* next = nullptr;
};

std::atomic<uint32_t> generation{0};
std::atomic<Node*> newest{nullptr};
thread_local Node* lockedForFork = nullptr;

void unlockUpTo(Node* end) {
  for (Node* node = lockedForFork; node != end; node = node->next)
    node->mutex.unlock();
}

// Backing off instead of blocking makes the order in which other threads nest the mutexes irrelevant.
void lockAll() {
  for (;;) {
    lockedForFork = newest.load();
    Node* node = lockedForFork;
    while (node && node->mutex.try_lock())
      node = node->next;
    if (!node && newest.load() == lockedForFork)
      return;
    unlockUpTo(node);
    std::this_thread::yield();
  }
}

void resumeParent() {
  unlockUpTo(nullptr);
}

void resumeChild() {
  ++generation;
  unlockUpTo(nullptr);
}

void watchForks() {
  [[maybe_unused]] static const int once = pthread_atfork(lockAll, resumeParent, resumeChild);
}

} // namespace

uint32_t forkGeneration() {
  watchForks();
  return generation.load(std::memory_order_relaxed);
}

std::mutex& newForkSafeMutex() {
  watchForks();
  auto* node = new Node;
  node->next = newest.load();
  while (!newest.compare_exchange_weak(node->next, node)) {
  }
  return node->mutex;
}

} // namespace reamp::runtime
