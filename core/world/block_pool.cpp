#include "core/world/block_pool.h"

#include <algorithm>

namespace fw::runtime {
namespace {

constexpr std::size_t pageBytes = std::size_t{32} << 10U;
constexpr std::size_t sparePages = 12;

} // namespace

BlockPool::Block BlockPool::allocate(std::size_t size, Stream stream) {
    Filling& filling = streams_[static_cast<std::size_t>(stream)];
    if (filling.left < size) {
        if (filling.at != nullptr) {
            release(filling.page);
        }
        filling.page = openPage(std::max(size, pageBytes));
        filling.at = reinterpret_cast<std::byte*>(pages_[filling.page].memory.get());
        filling.left = pages_[filling.page].size;
    }
    const Block block{filling.at, filling.page};
    ++pages_[filling.page].users;
    filling.at += size;
    filling.left -= size;
    return block;
}

void BlockPool::release(std::uint32_t page) {
    if (--pages_[page].users > 0) {
        return;
    }
    if (pages_[page].size == pageBytes && spare_.size() < sparePages) {
        spare_.push_back(page);
    } else {
        pages_[page] = {};
        vacant_.push_back(page);
    }
}

std::uint32_t BlockPool::openPage(std::size_t size) {
    std::vector<std::uint32_t>& source = size == pageBytes && !spare_.empty() ? spare_ : vacant_;
    if (source.empty()) {
        source.push_back(static_cast<std::uint32_t>(pages_.size()));
        pages_.emplace_back();
    }
    const std::uint32_t index = source.back();
    source.pop_back();
    Page& page = pages_[index];
    if (!page.memory) {
        page.memory = std::make_unique_for_overwrite<CacheLine[]>((size + sizeof(CacheLine) - 1) / sizeof(CacheLine));
        page.size = size;
    }
    page.users = 1;
    return index;
}

} // namespace fw::runtime
