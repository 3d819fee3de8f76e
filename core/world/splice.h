#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace fw::runtime {

/// Empties a list that is filled anew each frame. It keeps its memory, unless a load or a burst made that large.
template <class Item>
void recycle(std::vector<Item>& list) {
    if (list.capacity() > 8192) {
        list = std::vector<Item>();
    }
    list.clear();
}

/// Many removals and insertions in a long list, made in place and moving each entry at most once.
/// Describe the new list from front to back, then `apply`.
template <class Entry>
class Splice {
public:
    /// The next `count` entries are those that stand at `from` now.
    void keep(std::size_t from, std::size_t count) {
        kept_.push_back({from, size_, count});
        size_ += count;
    }
    void add(const Entry& entry) { added_.emplace_back(size_++, entry); }

    void apply(std::vector<Entry>& list) {
        if (size_ > list.capacity()) {
            list.reserve(size_ + size_ / 16);
        }
        list.resize(std::max(list.size(), size_));
        // Those that move left go first, and from the front: then none lands on an entry that has yet to move.
        Entry* const data = list.data();
        for (const Stretch& stretch : kept_) {
            if (stretch.to < stretch.from) {
                std::copy(data + stretch.from, data + stretch.from + stretch.count, data + stretch.to);
            }
        }
        for (auto stretch = kept_.rbegin(); stretch != kept_.rend(); ++stretch) {
            if (stretch->to > stretch->from) {
                std::copy_backward(data + stretch->from, data + stretch->from + stretch->count,
                                   data + stretch->to + stretch->count);
            }
        }
        for (const auto& [index, entry] : added_) {
            data[index] = entry;
        }
        list.resize(size_);
        size_ = 0;
        recycle(kept_);
        recycle(added_);
    }

private:
    struct Stretch {
        std::size_t from;
        std::size_t to;
        std::size_t count;
    };

    std::vector<Stretch> kept_;
    std::vector<std::pair<std::size_t, Entry>> added_;
    std::size_t size_ = 0;
};

} // namespace fw::runtime
