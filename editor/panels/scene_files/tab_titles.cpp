#include "editor/panels/scene_files/tab_titles.h"

#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_tabs.h"

#include <algorithm>

namespace fw {
namespace {

/// From the shortest to the longest.
QStringList possibleTitles(const SceneDocument& document) {
    if (document.path().empty()) {
        return {document.name()};
    }
    QStringList titles{pathText(sceneStem(document.path()))};
    const QString path = pathText(document.path());
    for (qsizetype parts = 1; parts <= path.count('/'); ++parts) {
        titles << path.section('/', -parts);
    }
    return titles << path;
}

} // namespace

QStringList tabTitles(const SceneTabs& tabs) {
    std::vector<QStringList> possible;
    for (const SceneDocument* document : tabs.all()) {
        possible.push_back(possibleTitles(*document));
    }
    QStringList titles;
    for (const QStringList& own : possible) {
        const auto unique = std::find_if(own.begin(), own.end() - 1, [&](const QString& title) {
            return std::ranges::none_of(
                possible, [&](const QStringList& other) { return &other != &own && other.contains(title); });
        });
        QString title = *unique;
        for (int number = 2; titles.contains(title); ++number) {
            title = QString("%1 (%2)").arg(*unique, QString::number(number));
        }
        titles << title;
    }
    return titles;
}

} // namespace fw
