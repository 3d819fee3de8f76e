#include "serialization/merge/order_merge.h"

#include "serialization/merge/line_merge.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace fw {
namespace {

class OrderMerger {
public:
    explicit OrderMerger(const Versions<ItemOrder>& orders) : orders_(orders) {
        for (const Version version : allVersions) {
            for (std::size_t place = 0; place < orders[version].size(); ++place) {
                items_[orders[version][place]].places[version] = place;
            }
        }
        for (const Version side : bothSides) {
            findMoves(side);
        }
    }

    ItemOrder merge() {
        // Gap n lies ahead of the base's item n.
        std::vector<Versions<ItemOrder>> gaps(orders_.base.size() + 1);
        for (const Version side : bothSides) {
            std::size_t gap = 0;
            for (const std::size_t number : orders_[side]) {
                Item& item = items_[number];
                if (item.stays()) {
                    gap = item.places.base + 1;
                } else if (item.isPlacedBy[side]) {
                    gaps[gap][side].push_back(number);
                    item.gap = item.gap == unmatched ? gap : item.gap;
                }
            }
        }
        ItemOrder order;
        for (std::size_t gap = 0; gap < gaps.size(); ++gap) {
            fillGap(gap, gaps[gap], order);
            if (gap < orders_.base.size() && items_[orders_.base[gap]].stays()) {
                order.push_back(orders_.base[gap]);
            }
        }
        return order;
    }

    /// Whether any two items stand as the side that swapped them has them, and as before if neither did.
    bool honoursBothSides(const ItemOrder& order) {
        constexpr std::size_t mostPairs = 200'000'000;
        if (!hasMoves_.ours || !hasMoves_.theirs) {
            return true;
        }
        std::vector<Item> common;
        for (const std::size_t number : order) {
            if (const Item& item = items_[number];
                std::ranges::none_of(allVersions, [&](Version version) { return item.places[version] == unmatched; })) {
                common.push_back(item);
            }
        }
        std::size_t pairs = 0;
        for (std::size_t moved = 0; moved < common.size() && pairs < mostPairs; ++moved) {
            for (std::size_t other = 0; !common[moved].stays() && other < common.size(); ++other, ++pairs) {
                const auto isAhead = [&](Version in) { return common[moved].places[in] < common[other].places[in]; };
                if (isAhead(isAhead(Version::Ours) == isAhead(Version::Base) ? Version::Theirs : Version::Ours) !=
                    (moved < other)) {
                    return false;
                }
            }
        }
        return pairs < mostPairs;
    }

private:
    struct Item {
        Versions<std::size_t> places{unmatched, unmatched, unmatched};
        Versions<bool> isPlacedBy; ///< That side added or moved it.
        std::size_t gap = unmatched;

        [[nodiscard]] bool stays() const { return !isPlacedBy.ours && !isPlacedBy.theirs; }
    };

    void findMoves(Version side) {
        std::vector<std::size_t> oldPlaces;
        for (const std::size_t number : orders_[side]) {
            Item& item = items_[number];
            item.isPlacedBy[side] = true;
            if (item.places.base != unmatched) {
                oldPlaces.push_back(item.places.base);
            }
        }
        const std::vector<std::size_t> unmoved = longestRise(oldPlaces);
        for (const std::size_t index : unmoved) {
            items_[orders_.base[oldPlaces[index]]].isPlacedBy[side] = false;
        }
        hasMoves_[side] = unmoved.size() < oldPlaces.size();
    }

    /// Theirs follow ours, but stay ahead of an item that both put here.
    void fillGap(std::size_t gap, const Versions<ItemOrder>& placed, ItemOrder& order) {
        const auto add = [&](std::size_t number) {
            if (std::size_t& own = items_[number].gap; own == gap) {
                own = unmatched;
                order.push_back(number);
            }
        };
        auto theirs = placed.theirs.begin();
        for (const std::size_t number : placed.ours) {
            const Item& item = items_[number];
            for (; item.isPlacedBy.theirs && theirs != placed.theirs.end() &&
                   items_[*theirs].places.theirs < item.places.theirs;
                 ++theirs) {
                if (!items_[*theirs].isPlacedBy.ours) {
                    add(*theirs);
                }
            }
            add(number);
        }
        std::ranges::for_each(placed.theirs, add);
    }

    const Versions<ItemOrder>& orders_;
    std::unordered_map<std::size_t, Item> items_;
    Versions<bool> hasMoves_;
};

} // namespace

MergedOrder mergeOrder(const Versions<ItemOrder>& orders, Version preferred) {
    if (orders.ours == orders.base && orders.theirs == orders.base) {
        return {orders.base};
    }
    OrderMerger merger(orders);
    ItemOrder order = merger.merge();
    if (merger.honoursBothSides(order)) {
        return {std::move(order)};
    }
    // Where both put an item at one place, theirs may have to come first.
    const Versions<ItemOrder> swapped{orders.base, orders.theirs, orders.ours};
    if (ItemOrder other = OrderMerger(swapped).merge(); merger.honoursBothSides(other)) {
        return {std::move(other)};
    }
    // The preferred side's items take, in its order, the places that they have got.
    const std::unordered_set<std::size_t> isPreferred(orders[preferred].begin(), orders[preferred].end());
    auto next = orders[preferred].begin();
    for (std::size_t& number : order) {
        number = isPreferred.contains(number) ? *next++ : number;
    }
    return {std::move(order), true};
}

} // namespace fw
