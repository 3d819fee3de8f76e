#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace fw::runtime {

/// Sorts by a small whole number; equal ones end in any order. A comparison sort of a frame's changes spends most of
/// its time on branches that the processor cannot foresee.
template <class Item, class KeyOf>
void radixSort(std::vector<Item>& items, const KeyOf& keyOf) {
    constexpr std::size_t fewItems = 64;
    if (items.size() <= fewItems) {
        std::ranges::sort(items, {}, keyOf);
        return;
    }
    constexpr unsigned digitBits = 9;
    constexpr std::size_t digits = std::size_t{1} << digitBits;
    std::uint64_t usedBits = 0;
    for (const Item& item : items) {
        usedBits |= keyOf(item);
    }
    std::vector<Item> sorted(items.size());
    for (unsigned shift = 0; usedBits != 0; shift += digitBits, usedBits >>= digitBits) {
        const auto digitOf = [&](const Item& item) { return (std::uint64_t{keyOf(item)} >> shift) % digits; };
        std::array<std::size_t, digits> places{};
        for (const Item& item : items) {
            ++places[digitOf(item)];
        }
        std::size_t next = 0;
        for (std::size_t& place : places) {
            next += std::exchange(place, next);
        }
        for (const Item& item : items) {
            sorted[places[digitOf(item)]++] = item;
        }
        items.swap(sorted);
    }
}

} // namespace fw::runtime
