#include "editor/panels/prefabs/scope_banner.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/play_session.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QHBoxLayout>

namespace fw {

ScopeBanner::ScopeBanner(const PrefabsContext& context) : context_(context), text_(plainLabel()) {
    setObjectName("scopeBanner");
    setRole(*this, "banner");
    text_->setWordWrap(true);
    text_->setMinimumWidth(120); // Else one long name would widen the window.
    QToolButton* back = iconButton(context.theme.icon("back"), "backToScene", tr("Back to Scene"), [this] { leave(); });
    back->setText(back->accessibleName());
    back->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(3, 2, 8, 2);
    layout->addWidget(back);
    layout->addWidget(text_, 1);

    const SceneDocument& document = context.document;
    connect(&document, &SceneDocument::scopeChanged, this, &ScopeBanner::refresh);
    connect(&document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
        if (change.prefabs) {
            refresh();
        }
    });
    connect(&context.selection, &Selection::changed, this, [this, &document] {
        if (document.scope().empty() && !context_.selection.empty()) {
            selectedInScene_ = context_.selection.current();
        }
    });
    // A run is of the whole scene, where the prefab's own ids mean nothing.
    connect(&context.session, &PlaySession::historyReplaced, this, [this, &document] {
        if (context_.session.isActive() && !document.scope().empty()) {
            leave();
        }
    });
    hide();
}

void ScopeBanner::leave() {
    SceneDocument& document = context_.document;
    document.setScope({});
    if (document.node(selectedInScene_) != nullptr) {
        context_.selection.select(ObjectId(selectedInScene_));
    }
}

void ScopeBanner::refresh() {
    const std::string& scope = context_.document.scope();
    const Prefab* prefab = context_.document.findPrefab(scope);
    QString text = tr("Editing the prefab %1. Its instances follow, but keep their name, position and own changes.")
                       .arg(toQString(scope));
    if (prefab != nullptr && !prefab->file.path.empty()) {
        text += ' ' + tr("Those in other scenes also keep their flag, rotation and scale.");
    }
    text_->setText(text);
    setVisible(!scope.empty());
}

} // namespace fw
