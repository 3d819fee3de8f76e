#pragma once

#include "core/scene/references.h"
#include "serialization/merge/item_matching.h"

#include <deque>
#include <optional>

namespace fw {

/// Where a value stands, for messages.
struct MergePlace {
    std::string subject{}; ///< Such as `object "door", Mesh`.
    std::string field{};   ///< The keys below that, such as `properties.speed`.

    [[nodiscard]] MergePlace inside(const ValueRole& container, const JsonItem& item) const;
};

/// Merges the text of a scene or a prefab file. A conflict is noted, and settled for one side, so the result is always
/// a whole file.
class ValueMerger {
public:
    ValueMerger(const FileGrammar& grammar, Version preferred) : grammar_(grammar), preferred_(preferred) {}

    /// An empty base stands for a file that both sides added. The result lasts as long as the merger and the texts.
    [[nodiscard]] std::string_view mergeFile(const TextVersions& roots);
    [[nodiscard]] const std::vector<std::string>& conflicts() const { return conflicts_; }

private:
    class ObjectListMerger;

    [[nodiscard]] std::string_view mergeValue(const TextVersions& values, const ValueRole& role,
                                              const MergePlace& place, bool isIndivisible);
    [[nodiscard]] std::string_view mergeWhole(const TextVersions& values, const ValueRole& role,
                                              const MergePlace& place);
    [[nodiscard]] std::string_view mergeContainer(const TextVersions& values, const ValueRole& role,
                                                  const MergePlace& place);
    [[nodiscard]] std::string_view joinInOrder(const Versions<JsonItems>& containers, const MatchedItems& matched,
                                               std::vector<std::optional<JsonItem>> merged, const ValueRole& role,
                                               const MergePlace& place);
    [[nodiscard]] std::string_view mergeObjects(const TextVersions& lists, const MergePlace& place);
    /// Nothing if it is deleted.
    [[nodiscard]] std::optional<JsonItem> mergeItem(const MatchedItem& item, const ValueRole& container,
                                                    const MergePlace& place);
    [[nodiscard]] std::optional<JsonItem> mergeDeleted(const MatchedItem& item, const ValueRole& role,
                                                       const MergePlace& place);
    void notePrefabUses(MatchedItems& prefabs) const;
    void followSceneIds(JsonItems& members, const NewIds& sceneIds);

    void noteConflict(const MergePlace& place, const std::string& text);
    void noteDifference(const TextVersions& values, const ValueRole& role, const MergePlace& place);
    void noteOrders(const MatchedItems& matched, const Versions<ItemOrder>& orders, const ValueRole& list,
                    const MergePlace& place, const std::string& what);
    [[nodiscard]] std::string changesBetween(std::string_view before, std::string_view after,
                                             const ValueRole& role) const;
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    const FileGrammar& grammar_;
    Version preferred_;
    TextVersions roots_;
    Versions<NewIds> newSceneIds_; ///< Of the file's own objects.
    std::vector<std::string> conflicts_;
    std::deque<std::string> texts_;
};

} // namespace fw
