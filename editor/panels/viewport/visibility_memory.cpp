#include "editor/panels/viewport/visibility_memory.h"

#include "core/base/real_path.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/id_follower.h"
#include "editor/model/document/per_tab.h"
#include "editor/model/document/visibility.h"

#include <QCryptographicHash>
#include <QSettings>

namespace fw::gfx {
namespace {

class VisibilityMemory final : public QObject {
public:
    VisibilityMemory(const ViewportContext& context, QObject& owner) : QObject(&owner), context_(context) {
        const SceneDocument& document = context.document;
        auto* follower = new IdFollower(
            document, [this] { return markedIds(); },
            [this](const ObjectId& from, const ObjectId& to) {
                context_.visibility.followId(context_.document.scope(), from, to);
            },
            this);
        connect(&context.visibility, &Visibility::changed, follower, &IdFollower::refresh);
        connect(&context.visibility, &Visibility::edited, this, &VisibilityMemory::save);
        keepPerTab<QString>(
            document, *this, [this] { return std::exchange(key_, std::nullopt).value_or(QString()); },
            [this](const std::optional<QString>& key) {
                key_ = key.value_or(keyNow());
                if (!key) {
                    load();
                }
            });
        connect(&document, &SceneDocument::fileStateChanged, this, [this] {
            if (key_ && key_ != keyNow()) {
                save(); // It was saved or moved elsewhere.
            }
        });
    }

private:
    [[nodiscard]] std::vector<ObjectId> markedIds() const {
        std::vector<ObjectId> ids;
        for (const Visibility::Mark& mark : context_.visibility.state()) {
            if (mark.scope == context_.document.scope()) {
                ids.push_back(mark.id);
            }
        }
        return ids;
    }

    /// Empty for an untitled scene. A path itself would be split into groups.
    [[nodiscard]] QString keyNow() const {
        const std::filesystem::path& path = context_.document.path();
        const QByteArray name = path.empty() ? QByteArray() : pathText(realPath(path)).toUtf8();
        return name.isEmpty() ? QString()
                              : "visibility/" + QCryptographicHash::hash(name, QCryptographicHash::Sha1).toHex();
    }

    void save() {
        QStringList fields;
        for (const Visibility::Mark& mark : context_.visibility.state()) {
            fields << (mark.flag == Visibility::Flag::Hidden ? "hidden" : "locked") << toQString(mark.scope)
                   << toQString(mark.id);
        }
        const QString key = key_.emplace(keyNow());
        if (!key.isEmpty()) {
            fields.isEmpty() ? context_.settings.remove(key) : context_.settings.setValue(key, fields);
        }
    }

    void load() {
        const QString key = keyNow();
        const QStringList fields = key.isEmpty() ? QStringList() : context_.settings.value(key).toStringList();
        Visibility::State state;
        for (qsizetype at = 0; at + 2 < fields.size(); at += 3) {
            state.insert({fields[at] == "hidden" ? Visibility::Flag::Hidden : Visibility::Flag::Locked,
                          fields[at + 1].toStdString(), fields[at + 2].toStdString()});
        }
        context_.visibility.replace(std::move(state));
    }

    const ViewportContext context_;
    std::optional<QString> key_ = QString(); ///< Under which the front tab's are kept. None during a switch.
};

} // namespace

void rememberVisibility(const ViewportContext& context, QObject& owner) {
    new VisibilityMemory(context, owner);
}

} // namespace fw::gfx
