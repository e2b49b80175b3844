package validate

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func configRules() rules {
	quotaNames := strings.Fields(`cpu memory ephemeral-storage storage requests.cpu requests.memory requests.storage
		requests.ephemeral-storage limits.cpu limits.memory limits.ephemeral-storage pods services services.nodeports
		services.loadbalancers replicationcontrollers resourcequotas secrets configmaps persistentvolumeclaims`)
	return rules{
		"core/v1.ConfigMap":                  all(distinctKeys, fitsInEtcd("data", "binaryData")),
		"core/v1.ConfigMap: data binaryData": eachKey(dataKey),
		"core/v1.Secret":                     all(typedSecret, fitsInEtcd("stringData", "data")),
		"core/v1.Secret: data stringData":    eachKey(dataKey),

		"core/v1.ResourceQuotaSpec.hard": all(each(notNegative), eachKey(resourceName(quotaNames...))),
		"core/v1.LimitRangeSpec.limits":  uniqueBy("type"),
		"core/v1.LimitRangeItem": all(notAbove("min", "max"), notAbove("min", "default"),
			notAbove("min", "defaultRequest"),
			notAbove("default", "max"), notAbove("defaultRequest", "max"), notAbove("defaultRequest", "default")),
		"core/v1.LimitRangeItem.type": limitType,

		"core/v1.LimitRangeItem: " +
			"min max default defaultRequest maxLimitRequestRatio": eachKey(resourceName(quotaNames...)),
	}
}

func distinctKeys(n *node) {
	for _, binary := range n.at("binaryData").items() {
		if _, isRepeated := n.at("data").fields()[binary.step]; isRepeated {
			binary.invalid("is also a key of data.")
		}
	}
}

func fitsInEtcd(plain, encoded string) rule {
	return func(n *node) {
		sizes, total := map[string]int{}, 0
		for _, item := range n.at(encoded).items() {
			sizes[item.step] = len(decoded(item))
		}
		for _, item := range n.at(plain).items() {
			sizes[item.step] = len(item.text())
		}
		for _, size := range sizes {
			total += size
		}
		if total > corev1.MaxSecretSize {
			n.at("data").invalid("must hold at most 1 MiB.")
		}
	}
}

func decoded(n *node) []byte {
	data, _ := base64.StdEncoding.DecodeString(n.text()) // The type check has passed.
	return data
}

func typedSecret(secret *node) {
	// entry finds a key where the server takes it from.
	entry := func(key string) (at *node, content []byte, found bool) {
		_, found = secret.at("stringData").fields()[key]
		if found {
			return secret.at("stringData", key), []byte(secret.text("stringData", key)), true
		}
		_, found = secret.at("data").fields()[key]
		return secret.at("data", key), decoded(secret.at("data", key)), found
	}
	needed := map[string][]string{
		"kubernetes.io/tls": {"tls.crt", "tls.key"}, "kubernetes.io/ssh-auth": {"ssh-privatekey"},
		"kubernetes.io/dockerconfigjson": {".dockerconfigjson"}, "kubernetes.io/dockercfg": {".dockercfg"},
	}
	for _, key := range needed[secret.text("type")] {
		if at, content, found := entry(key); !found {
			at.report(Missing, "is required in a Secret of this type.")
		} else if strings.HasPrefix(key, ".docker") && json.Unmarshal(content, new(map[string]json.RawMessage)) != nil {
			at.invalid("must hold a JSON object.")
		}
	}
	_, _, hasUser := entry("username")
	password, _, hasPassword := entry("password")
	if secret.text("type") == "kubernetes.io/basic-auth" && !hasUser && !hasPassword {
		password.report(Missing, "is required in a Secret of this type, unless it has a username.")
	}
	if secret.text("type") == "kubernetes.io/service-account-token" &&
		secret.object.Annotation(corev1.ServiceAccountNameKey) == "" {
		secret.at("metadata", "annotations", corev1.ServiceAccountNameKey).report(Missing,
			"is required in a Secret of this type.")
	}
}

func limitType(n *node) {
	if !strings.Contains(n.text(), "/") {
		enum("Container", "PersistentVolumeClaim", "Pod")(n)
	}
}
