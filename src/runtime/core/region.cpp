#include "runtime/core/region.h"

#include <algorithm>
#include <utility>

namespace reamp::runtime {
namespace {

void addRepeated(std::vector<Transfer>& transfers, Transfer transfer, uint64_t count, uint64_t pitch) {
  if (count > 1 && transfer.rows == 1) {
    transfer.rows = std::exchange(count, 1);
    transfer.from.rowPitch = pitch;
  } else if (count > 1 && transfer.slices == 1) {
    transfer.slices = std::exchange(count, 1);
    transfer.from.slicePitch = pitch;
  }
  for (; count != 0; --count, transfer.from.offset += pitch) {
    transfer.to = transfer.from;
    transfers.push_back(transfer);
  }
}

} // namespace

Region::Region(uint64_t begin, uint64_t end) {
  assign(begin, end);
}

void Region::assign(uint64_t begin, uint64_t end) {
  if (!empty())
    spare_.node = bands_.extract(bands_.begin());
  bands_.clear();
  if (begin >= end)
    return;
  if (!spare_.node) {
    bands_.insert({begin, end, 0, nullptr});
    return;
  }
  spare_.node.value() = {begin, end, 0, nullptr};
  bands_.insert(bands_.end(), std::move(spare_.node));
}

Region Region::repeated(uint64_t count, uint64_t pitch) const {
  Region result;
  if (count != 0 && !empty())
    result.appendPattern(0, (count - 1) * pitch + limit(), pitch, *this);
  return result;
}

Region Region::shifted(uint64_t distance) const {
  Region result;
  for (const Band& band : bands_)
    result.bands_.insert(result.bands_.end(),
                         {band.begin + distance, band.end + distance, band.period, band.pattern});
  return result;
}

uint64_t Region::size() const {
  uint64_t total = 0;
  for (const Band& band : bands_) {
    uint64_t length = band.end - band.begin;
    total += !band.pattern ? length
                           : length / band.period * band.pattern->size() +
                                 (*band.pattern & Region(0, length % band.period)).size();
  }
  return total;
}

size_t Region::complexity() const {
  size_t total = bands_.size();
  for (const Band& band : bands_)
    total += band.pattern ? band.pattern->complexity() : 0;
  return total;
}

bool Region::covers(uint64_t begin, uint64_t end) const {
  for (auto band = firstEndingAfter(begin); begin < end; begin = band++->end) {
    if (band == bands_.end() || band->begin > begin)
      return false;
    if (!band->pattern)
      continue;
    uint64_t first = (begin - band->begin) % band->period;
    uint64_t last = first + std::min(end, band->end) - begin;
    if (last - first >= band->period || !band->pattern->covers(first, std::min(last, band->period)) ||
        (last > band->period && !band->pattern->covers(0, last - band->period)))
      return false;
  }
  return true;
}

bool Region::mayTouch(uint64_t begin, uint64_t end) const {
  auto band = firstEndingAfter(begin);
  return band != bands_.end() && band->begin < end;
}

Region& Region::operator|=(const Region& other) {
  update(other, Operation::Union);
  return *this;
}

Region& Region::operator-=(const Region& other) {
  update(other, Operation::Difference);
  return *this;
}

Region operator&(const Region& left, const Region& right) {
  if (left.empty() || right.empty())
    return {};
  return Region::combine(left, right, Region::Operation::Intersection,
                         std::max(left.lowest(), right.lowest()), std::min(left.limit(), right.limit()));
}

Region operator-(const Region& left, const Region& right) {
  if (left.empty())
    return {};
  return Region::combine(left, right, Region::Operation::Difference, left.lowest(), left.limit());
}

// Rebuilds only the bands that `other` meets or borders on.
void Region::update(const Region& other, Operation operation) {
  if (other.empty())
    return;
  uint64_t begin = other.lowest();
  uint64_t end = other.limit();
  auto first = bands_.lower_bound(begin);
  auto last = std::find_if(first, bands_.end(), [&](const Band& band) { return band.begin > end; });
  const bool mayGrow = operation == Operation::Union;
  if (first != last) {
    begin = mayGrow ? std::min(begin, first->begin) : first->begin;
    end = std::max(mayGrow ? end : 0, std::prev(last)->end);
  } else if (!mayGrow) {
    return;
  }
  Bands part = combine(*this, other, operation, begin, end).bands_;
  bands_.erase(first, last);
  bands_.merge(part);
}

Region Region::combine(const Region& left, const Region& right, Operation operation, uint64_t begin,
                       uint64_t end) {
  Region result;
  while (begin < end) {
    uint64_t next = end;
    auto bandHere = [&](const Region& region) -> const Band* {
      auto band = region.firstEndingAfter(begin);
      if (band == region.bands_.end())
        return nullptr;
      bool isInside = band->begin <= begin;
      next = std::min(next, isInside ? band->end : band->begin);
      return isInside ? &*band : nullptr;
    };
    const Band* leftBand = bandHere(left);
    const Band* rightBand = bandHere(right);
    result.appendCombined(leftBand, rightBand, operation, begin, next);
    begin = next;
  }
  return result;
}

// Each side is absent, solid or periodic throughout [begin, end).
void Region::appendCombined(const Band* left, const Band* right, Operation operation, uint64_t begin,
                            uint64_t end) {
  uint64_t leftPeriod = left ? left->period : 0;
  uint64_t rightPeriod = right ? right->period : 0;
  uint64_t period = std::max(leftPeriod, rightPeriod);
  if (period == 0) {
    if (static_cast<unsigned>(operation) >> ((left ? 2 : 0) + (right ? 1 : 0)) & 1)
      append({begin, end, 0, nullptr});
    return;
  }

  auto part = [](const Band* band, uint64_t from, uint64_t to, uint64_t shift) {
    Region region;
    if (band)
      region.appendPart(*band, from, to, shift);
    return region;
  };
  uint64_t shorter = std::min(leftPeriod, rightPeriod);
  if (end - begin > period && (shorter == 0 || period % shorter == 0)) {
    Region pattern = combine(part(left, begin, begin + period, -begin),
                             part(right, begin, begin + period, -begin), operation, 0, period);
    return appendPattern(begin, end, period, std::move(pattern));
  }

  // The periods do not fit together, as after view_as, or the longer one does not repeat here.
  Region leftPart = leftPeriod == period ? unrolled(*left, begin, end) : part(left, begin, end, 0);
  Region rightPart = rightPeriod == period ? unrolled(*right, begin, end) : part(right, begin, end, 0);
  for (const Band& band : combine(leftPart, rightPart, operation, begin, end).bands_)
    append(band);
}

// The pattern that continues the band from `start`.
Region Region::rotatedPattern(const Band& band, uint64_t start) {
  uint64_t phase = (start - band.begin) % band.period;
  Region pattern;
  pattern.appendPart(*band.pattern, phase, band.period, -phase);
  pattern.appendPart(*band.pattern, 0, phase, band.period - phase);
  return pattern;
}

// The band's offsets within [begin, end), without its own period.
Region Region::unrolled(const Band& band, uint64_t begin, uint64_t end) {
  Region result;
  for (uint64_t start = begin - (begin - band.begin) % band.period; start < end; start += band.period)
    result.appendPart(*band.pattern, std::max(begin, start) - start, std::min(end - start, band.period),
                      start);
  return result;
}

bool Region::hasSameBands(const Region& other) const {
  return std::ranges::equal(bands_, other.bands_, [](const Band& a, const Band& b) {
    return a.begin == b.begin && a.end == b.end && a.period == b.period &&
           (!a.pattern || a.pattern->hasSameBands(*b.pattern));
  });
}

void Region::append(Band band) {
  if (!bands_.empty()) {
    const Band& last = *bands_.rbegin();
    if (last.end == band.begin && last.period == band.period &&
        (!band.pattern || rotatedPattern(last, band.begin).hasSameBands(*band.pattern))) {
      last.end = band.end;
      return;
    }
  }
  bands_.insert(bands_.end(), std::move(band));
}

void Region::appendPattern(uint64_t begin, uint64_t end, uint64_t period, Region pattern) {
  if (pattern.empty())
    return;
  if (pattern.covers(0, period))
    append({begin, end, 0, nullptr});
  else if (end - begin <= period)
    appendPart(pattern, 0, end - begin, begin);
  else
    append({begin, end, period, std::make_shared<const Region>(std::move(pattern))});
}

// [begin, end) lies within the band. `shift` is modulo 2^64.
void Region::appendPart(const Band& band, uint64_t begin, uint64_t end, uint64_t shift) {
  if (!band.pattern || (end - begin > band.period && (begin - band.begin) % band.period == 0))
    append({begin + shift, end + shift, band.period, band.pattern});
  else
    appendPattern(begin + shift, end + shift, band.period, rotatedPattern(band, begin));
}

void Region::appendPart(const Region& region, uint64_t begin, uint64_t end, uint64_t shift) {
  if (begin >= end)
    return;
  for (auto band = region.firstEndingAfter(begin); band != region.bands_.end() && band->begin < end; ++band)
    appendPart(*band, std::max(begin, band->begin), std::min(end, band->end), shift);
}

std::vector<Transfer> Region::transfers() const {
  std::vector<Transfer> result;
  for (const Band& band : bands_) {
    uint64_t length = band.end - band.begin;
    if (!band.pattern) {
      result.push_back({length, 1, 1, {band.begin}, {band.begin}});
      continue;
    }
    auto addPart = [&](uint64_t begin, uint64_t end, uint64_t count) {
      Region part;
      part.appendPart(*band.pattern, begin, end, band.begin);
      for (const Transfer& transfer : part.transfers())
        addRepeated(result, transfer, count, band.period);
    };
    // The start of the pattern occurs once more than its end.
    addPart(0, length % band.period, length / band.period + 1);
    addPart(length % band.period, band.period, length / band.period);
  }
  return result;
}

} // namespace reamp::runtime
