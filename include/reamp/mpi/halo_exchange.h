#pragma once

#include <reamp/mpi/partition.h>

#include <optional>

namespace reamp::mpi {
namespace detail {

template <int N>
struct box {
  Concurrency::index<N> begin;
  Concurrency::index<N> end;

  Concurrency::extent<N> sizes() const { return Concurrency::extent<N>() + (end - begin); }
  bool is_empty() const { return !sizes().contains(Concurrency::index<N>()); }

  // In row-major order.
  void append_to(std::vector<Concurrency::index<N>>& points) const {
    for (unsigned number = 0, count = sizes().size(); number < count; ++number) {
      Concurrency::index<N> point = begin;
      unsigned rest = number;
      for (int d = N; d-- > 0; rest /= end[d] - begin[d])
        point[d] += static_cast<int>(rest % (end[d] - begin[d]));
      points.push_back(point);
    }
  }
};

// Which cells of a field go to each neighbour, and which come from it. Both lie side by side in one buffer.
template <int N>
struct halo_plan {
  struct link {
    int rank;
    int direction; // Counted in base 3, so the opposite one is directions - 1 - direction.
    int first;
    int count;
  };

  explicit halo_plan(const partition<N>& split) {
    const int halo = split.halo();
    const Concurrency::extent<N> block = split.block();
    owned = {Concurrency::index<N>() + halo, Concurrency::index<N>() + halo};
    for (int d = 0; d < N; ++d) {
      owned.end[d] += block[d];
      directions *= 3;
    }
    interior = owned;
    for (int direction = 0; direction < directions && halo > 0; ++direction)
      if (direction != directions / 2)
        add_link(split, direction);
  }

  void add_link(const partition<N>& split, int direction) {
    Concurrency::index<N> steps;
    for (int d = 0, rest = direction; d < N; ++d, rest /= 3)
      steps[d] = rest % 3 - 1;
    const int rank = split.neighbour(steps);
    if (rank == MPI_PROC_NULL)
      return;
    box<N> rim = owned;
    for (int d = 0; d < N; ++d) {
      if (steps[d] < 0)
        interior.begin[d] = rim.end[d] = owned.begin[d] + split.halo();
      if (steps[d] > 0)
        interior.end[d] = rim.begin[d] = owned.end[d] - split.halo();
    }
    links.push_back({rank, direction, static_cast<int>(sent.size()), static_cast<int>(rim.sizes().size())});
    rim.append_to(sent);
    box<N>{rim.begin + steps * split.halo(), rim.end + steps * split.halo()}.append_to(received);
  }

  // The owned cells that are not in the interior.
  std::vector<box<N>> rims() const {
    if (interior.is_empty())
      return {owned};
    std::vector<box<N>> parts;
    box<N> rest = owned;
    for (int d = 0; d < N; ++d) {
      box<N> before = rest;
      box<N> after = rest;
      before.end[d] = rest.begin[d] = interior.begin[d];
      after.begin[d] = rest.end[d] = interior.end[d];
      parts.insert(parts.end(), {before, after});
    }
    return parts;
  }

  int directions = 1;
  box<N> owned;
  box<N> interior; // Its cells are more than a halo away from any other rank's.
  std::vector<link> links;
  std::vector<Concurrency::index<N>> sent;
  std::vector<Concurrency::index<N>> received;
};

// Kernels gather the cells into a dense buffer and scatter them from one, so only those leave the device.
template <class T, int N>
struct halo_buffers {
  halo_buffers(const halo_plan<N>& plan, const Concurrency::accelerator_view& view)
      : sent(static_cast<int>(plan.sent.size()), plan.sent.begin(), view),
        received(sent.extent, plan.received.begin(), view), packed(sent.extent, view),
        outbox(sent.extent, host(), view), inbox(sent.extent, host(), view) {}

  static Concurrency::accelerator_view host() {
    return Concurrency::accelerator(Concurrency::accelerator::cpu_accelerator).default_view;
  }

  Concurrency::completion_future pack(const Concurrency::array_view<T, N>& field) {
    const Concurrency::array_view<const Concurrency::index<N>> cells = sent;
    const Concurrency::array_view<T> dense = packed;
    parallel_for_each(
        packed.accelerator_view,
        dense.extent, [=](Concurrency::index<1> i) restrict(amp) { dense[i] = field[cells[i]]; });
    return Concurrency::copy_async(packed, outbox);
  }

  void unpack(const Concurrency::array_view<T, N>& field) {
    const Concurrency::array_view<const Concurrency::index<N>> cells = received;
    const Concurrency::array_view<T> dense = packed;
    Concurrency::copy_async(inbox, packed);
    parallel_for_each(
        packed.accelerator_view,
        dense.extent, [=](Concurrency::index<1> i) restrict(amp) { field[cells[i]] = dense[i]; });
  }

  Concurrency::array<Concurrency::index<N>> sent;
  Concurrency::array<Concurrency::index<N>> received;
  Concurrency::array<T> packed;
  Concurrency::array<T> outbox;
  Concurrency::array<T> inbox;
};

} // namespace detail

// Fills the halos of fields from the neighbouring ranks, corners included. All ranks make the same calls.
template <class T, int N>
class halo_exchange {
  using field_view = Concurrency::array_view<T, N>;

public:
  explicit halo_exchange(const partition<N>& split) : split_(split), plan_(split) {
    channel_of(split.ranks()).agree("reamp::mpi::halo_exchange", {sizeof(T)});
    if (!plan_.links.empty())
      buffers_ = std::make_unique<detail::halo_buffers<T, N>>(plan_, split.ranks().view());
  }

  // MPI may still use the buffers of an exchange that was left unfinished.
  ~halo_exchange() {
    for (MPI_Request& request : requests_)
      MPI_Request_free(&request);
    if (field_)
      static_cast<void>(buffers_.release());
  }

  // Until `finish`, kernels may read the field's block but not its halo.
  void start(const field_view& field) {
    const std::string problem =
        field_ ? "the exchange before it is not finished" : split_.misfit(field.extent);
    if (!problem.empty())
      detail::amp_detail::refuse("reamp::mpi::halo_exchange: " + problem);
    first_tag_ = channel_of(split_.ranks()).first_tag(plan_.directions);
    if (buffers_) {
      packing_ = buffers_->pack(field);
      post_receives();
      // A GPU is still busy, and should get more work before the host waits for it.
      if (packing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        post_sends();
    }
    field_ = field;
  }

  void finish() {
    if (!field_)
      detail::amp_detail::refuse("reamp::mpi::halo_exchange: no exchange has been started");
    if (packing_.valid())
      post_sends();
    channel_of(split_.ranks()).await(requests_, "an exchange of halos");
    const field_view field = *std::exchange(field_, std::nullopt);
    if (buffers_)
      buffers_->unpack(field);
  }

  // Launches the kernel over the indices of the field's block: its interior while the halo travels, and then
  // its rim. The kernel may read the field up to a halo away, and must not write to it.
  template <class Kernel>
  void update(const field_view& field, const Kernel& kernel) {
    start(field);
    launch(plan_.interior, kernel);
    split_.ranks().view().flush();
    finish();
    for (const detail::box<N>& rim : plan_.rims())
      launch(rim, kernel);
  }

private:
  template <class Kernel>
  void launch(const detail::box<N>& cells, const Kernel& kernel) const {
    const Concurrency::index<N> begin = cells.begin;
    if (!cells.is_empty())
      parallel_for_each(
          split_.ranks().view(),
          cells.sizes(), [=](Concurrency::index<N> i) restrict(amp) { kernel(i + begin); });
  }

  void post_receives() {
    T* inbox = buffers_->inbox.data();
    for (const auto& link : plan_.links)
      MPI_Irecv(inbox + link.first, link.count, element_, link.rank,
                first_tag_ + plan_.directions - 1 - link.direction, communicator(),
                &requests_.emplace_back());
  }

  void post_sends() {
    std::exchange(packing_, {}).get();
    const T* outbox = std::as_const(buffers_->outbox).data();
    for (const auto& link : plan_.links)
      MPI_Isend(outbox + link.first, link.count, element_, link.rank, first_tag_ + link.direction,
                communicator(), &requests_.emplace_back());
  }

  MPI_Comm communicator() const { return channel_of(split_.ranks()).communicator; }

  partition<N> split_;
  detail::halo_plan<N> plan_;
  detail::datatype element_{sizeof(T)};
  std::unique_ptr<detail::halo_buffers<T, N>> buffers_;

  std::optional<field_view> field_;
  Concurrency::completion_future packing_;
  std::vector<MPI_Request> requests_;
  int first_tag_ = 0;
};

} // namespace reamp::mpi
