#pragma once

#include "editor/panels/script/script_tab.h"

#include <QTabWidget>

namespace fw {

/// The script pane's tabs: each a `ScriptTab` or a `GameSourceTab`. Those of scenes in the background are not visible.
class ScriptTabs final : public QTabWidget {
public:
    explicit ScriptTabs(const Theme& theme);

    template <class Tab = ScriptTab>
    [[nodiscard]] std::vector<Tab*> all() const {
        std::vector<Tab*> found;
        for (int index = 0; index < count(); ++index) {
            if (auto* tab = qobject_cast<Tab*>(widget(index))) {
                found.push_back(tab);
            }
        }
        return found;
    }
    [[nodiscard]] ScriptTab* tabOf(const ScriptStore& store) const; ///< Null if it is not open.

    void add(QWidget& tab, const QString& icon, const std::function<void()>& close);
    void setTitle(QWidget& tab, const QString& title, const QString& mark = {});
    void showTitle(ScriptTab& tab);
    bool keepVisibleTabCurrent(); ///< False if there is none.

private:
    const Theme& theme_;
};

} // namespace fw
