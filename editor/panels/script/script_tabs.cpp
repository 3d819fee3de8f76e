#include "editor/panels/script/script_tabs.h"

#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QTabBar>

namespace fw {

ScriptTabs::ScriptTabs(const Theme& theme) : theme_(theme) {
    setObjectName("scriptTabs");
    setMovable(true);
}

ScriptTab* ScriptTabs::tabOf(const ScriptStore& store) const {
    const auto tabs = all();
    const auto known = std::ranges::find_if(tabs, [&](ScriptTab* it) { return it->store().isSameAs(store); });
    return known != tabs.end() ? *known : nullptr;
}

void ScriptTabs::add(QWidget& tab, const QString& icon, const std::function<void()>& close) {
    tabBar()->setTabButton(addTab(&tab, theme_.icon(icon), {}), QTabBar::RightSide,
                           iconButton(theme_.icon("close", &ThemeColors::dimText), "closeScript", tr("Close"), close));
}

void ScriptTabs::setTitle(QWidget& tab, const QString& title, const QString& mark) {
    setTabText(indexOf(&tab), plainMenuText(fontMetrics().elidedText(title, Qt::ElideMiddle, 220)) + mark);
}

void ScriptTabs::showTitle(ScriptTab& tab) {
    if (!tab.store().isParked()) {
        setTitle(tab, tab.store().tabTitle(), tab.hasUnsavedText() ? " •" : "");
        setTabToolTip(indexOf(&tab), plainToolTip(tab.store().description()));
    }
}

bool ScriptTabs::keepVisibleTabCurrent() {
    for (int index = 0; index < count() && !isTabVisible(currentIndex()); ++index) {
        if (isTabVisible(index)) {
            setCurrentIndex(index);
        }
    }
    return count() > 0 && isTabVisible(currentIndex());
}

} // namespace fw
