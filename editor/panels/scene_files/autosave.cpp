#include "editor/panels/scene_files/autosave.h"

#include "editor/model/base/preference_keys.h"
#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"

#include <QDir>
#include <QLocale>
#include <QSettings>
#include <QWidget>

namespace fw {

Autosave::Autosave(const SceneFilesContext& context, SceneFiles& files)
    : QObject(&context.window), context_(context), files_(files),
      folder_(QFileInfo(context.settings.fileName()).dir().filePath("recovery")) {
    SceneDocument& document = context.document;
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] {
        using namespace std::chrono_literals;
        if (context_.document.inGesture() || (writing_.valid() && writing_.wait_for(0s) != std::future_status::ready)) {
            timer_.start(500ms);
        } else {
            write();
        }
    });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Autosave::noteChange);
    connect(&document, &SceneDocument::fileStateChanged, this, &Autosave::noteChange);
    connect(&files, &SceneFiles::baselineChanged, this, [this] {
        baseline_ = files_.baseline();
        baselinePrefabs_ = files_.baselinePrefabs();
    });
    connect(&context.unsavedWork, &UnsavedWork::closing, this, &Autosave::clear);
}

Autosave::~Autosave() {
    // The window is going without having been closed, as when the user logs out.
    if (timer_.isActive()) {
        write();
    }
    finishWriting();
}

void Autosave::noteChange() {
    if (!context_.document.isModified()) {
        clear();
    } else if (!timer_.isActive()) {
        const int seconds =
            context_.settings.value(preference::autosaveSeconds, preference::defaultAutosaveSeconds).toInt();
        timer_.start(std::chrono::seconds(std::clamp(seconds, 1, preference::longestAutosaveSeconds)));
    }
}

void Autosave::write() {
    timer_.stop();
    finishWriting();
    if (!slot_) {
        slot_ = RecoverySlot::make(folder_);
    }
    const SceneDocument& document = context_.document;
    QStringList edited;
    for (const Prefab& prefab : document.prefabs()) {
        if (std::ranges::find(baselinePrefabs_, prefab) == baselinePrefabs_.end()) {
            edited << toQString(prefab.name);
        }
    }
    SceneOrigin origin{document.name(),
                       pathText(document.path()),
                       pathText(document.folder()),
                       pathText(document.header().sandbox),
                       baseline_,
                       edited};
    writing_ =
        std::async(std::launch::async, [this, taken = document.snapshot(), origin = std::move(origin)]() mutable {
            const Scene scene = std::move(taken); // So that this thread frees it.
            const auto written = slot_->write(scene, origin, context_.document.registry());
            if (!written) {
                QMetaObject::invokeMethod(this, [this, cause = toQString(written.error().text())] {
                    context_.notices.showNotice(tr("Autosave failed, so save your work soon. %1").arg(cause));
                });
            }
            return static_cast<bool>(written);
        });
}

bool Autosave::finishWriting() {
    return writing_.valid() && writing_.get();
}

void Autosave::clear() {
    timer_.stop();
    finishWriting();
    if (slot_) {
        slot_->clear();
        slot_.reset();
    }
}

bool Autosave::offerRecovery() {
    bool recovered = false;
    for (const auto& slot : RecoverySlot::abandoned(folder_)) {
        const SceneOrigin origin = slot->origin();
        const QString when = QLocale().toString(slot->writtenAt(), QLocale::ShortFormat);
        const Question question{.title = tr("Recover unsaved work"),
                                .text =
                                    tr("Framewalk ended before your changes to %1 were saved. It kept a copy from %2.")
                                        .arg(origin.path.isEmpty() ? origin.name : origin.path, when),
                                .answers = {tr("&Recover"), tr("&Delete the Copy"), tr("&Later")}};
        const int answer = ask(context_.window, question);
        if (answer == 0 && !recovered) {
            recovered = recover(*slot);
        } else if (answer == 0) {
            context_.openWindow({}).findChild<Autosave*>()->recover(*slot);
        } else if (answer == 1) {
            slot->clear();
        }
    }
    return recovered;
}

bool Autosave::recover(const RecoverySlot& slot) {
    const SceneOrigin origin = slot.origin();
    auto scene = readWithProgress<Scene>(context_.window, tr("Recovering %1…").arg(origin.name),
                                         tr("The copy could not be read"),
                                         [&] { return slot.read(context_.document.registry()); });
    if (!scene || !context_.unsavedWork.mayLeaveTab()) {
        return false;
    }
    context_.document.replace(std::move(*scene), pathOf(origin.path), origin.name);
    files_.resume(origin.baseline, origin.editedPrefabs.value_or(QStringList()));
    // The old copy goes only once there is a new one.
    write();
    if (finishWriting()) {
        slot.clear();
    }
    context_.notices.showStatus(tr("Recovered %1. It is not saved yet.").arg(origin.name));
    return true;
}

} // namespace fw
