#pragma once

#include "editor/panels/inspector/form.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/widgets/card.h"

namespace fw {

/// The scene's settings and description.
class SettingsPage final : public Card {
public:
    explicit SettingsPage(const InspectorContext& context);

    void display(const Settings& settings, const std::string& description, bool readOnly);

private:
    PropertyRow* description_;
    Form<Settings>* form_;
};

} // namespace fw
