#include "editor/panels/viewport/visibility_memory.h"

#include "core/base/real_path.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/per_tab.h"
#include "editor/model/document/visibility.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QSettings>

namespace fw::gfx {
namespace {

/// A path itself would be split into groups.
QString visibilityKeyOf(const std::filesystem::path& file) {
    return "visibility/" + QCryptographicHash::hash(pathText(file).toUtf8(), QCryptographicHash::Sha1).toHex();
}

class VisibilityMemory final : public QObject {
public:
    VisibilityMemory(const ViewportContext& context, QObject& owner) : QObject(&owner), context_(context) {
        const SceneDocument& document = context.document;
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
    /// Empty for an untitled scene.
    [[nodiscard]] QString keyNow() const {
        const std::filesystem::path& path = context_.document.path();
        return path.empty() ? QString() : visibilityKeyOf(realPath(path));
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

void moveRememberedVisibility(QSettings& settings, const FileMoves& moves) {
    const FileMoves back = moves.reversed();
    const auto follow = [&](const std::filesystem::path& file) {
        if (const QString old = visibilityKeyOf(back.after(file)); settings.contains(old)) {
            settings.setValue(visibilityKeyOf(file), settings.value(old));
            settings.remove(old);
        }
    };
    for (const FileMove& move : moves.all()) {
        follow(move.to);
        for (QDirIterator file(pathText(move.to), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            follow(pathOf(file.next()));
        }
    }
}

} // namespace fw::gfx
