#pragma once

#include "editor/panels/inspector/inspector_panel.h"

#include <QFrame>

class QToolButton;

namespace fw {

struct OverrideRef;
class ElidedLabel;
struct Inspected;

/// Says which prefab the selected object comes from, and lists its instance's overrides.
class InstanceBar final : public QFrame {
public:
    explicit InstanceBar(const InspectorContext& context);

    void display(const Inspected& subject); ///< It hides for anything but one linked object.

private:
    void fillMenu(QMenu& menu);
    void addOverride(QMenu& menu, const SceneObject& instance, const OverrideRef& which);

    const InspectorContext context_;
    QToolButton* icon_;
    ElidedLabel* title_;
    ElidedLabel* base_; ///< What its prefab is a variant of.
    QToolButton* overrides_;
    ObjectId instance_;
};

} // namespace fw
