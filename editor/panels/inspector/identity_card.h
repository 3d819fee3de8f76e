#pragma once

#include "editor/panels/inspector/object_row.h"
#include "editor/widgets/card.h"
#include "editor/widgets/search_popup.h"

class QCheckBox;

namespace fw {

class FlagBox;

/// The name, id, tags and flags of the selected objects.
class IdentityCard final : public Card {
public:
    explicit IdentityCard(const InspectorContext& context);

    void display(const Inspected& subject);
    [[nodiscard]] QWidget* rowOf(std::string_view property); ///< The card itself if it has no such row.

private:
    void showTags(const Inspected& subject);
    void showPersistent(const Inspected& subject);
    void editId(const ValueChange& change);
    [[nodiscard]] std::vector<SearchEntry> searchTags(const QString& typed) const;
    void toggleTag(const std::string& tag);
    void setPersistent(bool persistent);

    const InspectorContext context_;
    ObjectRow* name_;
    PropertyRow* id_;
    PickerButton* tags_;
    QWidget* tagsRow_;
    ObjectRow* enabled_;
    QCheckBox* flag_;
    FlagBox* persistent_;
    std::vector<std::string> commonTags_; ///< Those that all the objects have.
    bool tagsDiffer_ = false;
};

} // namespace fw
