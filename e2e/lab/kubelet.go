package lab

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// playKubelet runs no container. It only reports what a kubelet and a storage provisioner would.
func (l *Lab) playKubelet(ctx context.Context) error {
	core := l.typed.CoreV1()
	pods, err := core.Pods("").List(ctx, metav1.ListOptions{FieldSelector: "status.phase=Pending"})
	if err != nil {
		return err
	}
	for _, pod := range pods.Items {
		pod.Status = statusOf(pod.Spec)
		if _, err := core.Pods(pod.Namespace).UpdateStatus(ctx, &pod, metav1.UpdateOptions{}); isLasting(err) {
			return err
		}
	}
	claims, err := core.PersistentVolumeClaims("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, claim := range claims.Items {
		if claim.Status.Phase == corev1.ClaimBound {
			continue
		}
		claim.Status.Phase = corev1.ClaimBound
		if _, err := core.PersistentVolumeClaims(claim.Namespace).UpdateStatus(ctx, &claim, metav1.UpdateOptions{}); isLasting(err) {
			return err
		}
	}
	return nil
}

// statusOf fails a pod whose command is "false", completes one that is meant to end, and makes any other ready,
// unless its command is "never-ready".
func statusOf(pod corev1.PodSpec) corev1.PodStatus {
	switch {
	case slices.Equal(pod.Containers[0].Command, []string{"false"}):
		return corev1.PodStatus{Phase: corev1.PodFailed}
	case slices.Equal(pod.Containers[0].Command, []string{"never-ready"}):
		return corev1.PodStatus{Phase: corev1.PodRunning}
	case pod.RestartPolicy != corev1.RestartPolicyAlways:
		return corev1.PodStatus{Phase: corev1.PodSucceeded}
	default:
		ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}
		return corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{ready}}
	}
}

// isLasting is false for a lost race, which the next round makes up for.
func isLasting(err error) bool {
	return err != nil && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err)
}
