#include "editor/panels/description/description_banner.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/shell/docks.h"
#include "editor/widgets/notice_bar.h"

namespace fw {

void installDescription(const SceneDocument& document, const Theme& theme, Docks& docks) {
    auto* banner = new NoticeBar(theme, "info", &ThemeColors::accent);
    banner->setObjectName("description");
    docks.addBanner(banner);
    QObject::connect(&document, &SceneDocument::changed, banner,
                     [banner, &document, shown = std::string()](const DocumentChange& change) mutable {
                         if (change.settings &&
                             (std::exchange(shown, document.description()) != document.description() || change.reset)) {
                             banner->present(toQString(document.description()));
                         }
                     });
}

} // namespace fw
