package kube

import (
	"bytes"
	"errors"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// DecodeAsKubectl reads a file with the libraries of kubectl's resource builder, which the agent used.
// It shares nothing with manifest.Parse but the limits.
func DecodeAsKubectl(data []byte) ([]manifest.Object, error) {
	if err := yamledit.CheckLimits(data, false); err != nil {
		return nil, err
	}
	objects, err := decodeAll(k8syaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), len(data)+1))
	if _, notJSON := errors.AsType[k8syaml.JSONSyntaxError](err); notJSON {
		// The decoder's own change from JSON to YAML trips on some files, such as one with under four bytes left.
		return decodeAll(k8syaml.NewYAMLToJSONDecoder(bytes.NewReader(data)))
	}
	return objects, err
}

func decodeAll(decoder interface{ Decode(into any) error }) ([]manifest.Object, error) {
	var objects []manifest.Object
	for {
		var doc runtime.RawExtension
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Raw) == 0 {
			continue
		}
		decoded, _, err := unstructured.UnstructuredJSONScheme.Decode(doc.Raw, nil, nil)
		switch decoded := decoded.(type) {
		case *unstructured.Unstructured:
			objects = append(objects, manifest.Object{Fields: decoded.Object})
		case *unstructured.UnstructuredList:
			for _, item := range decoded.Items {
				objects = append(objects, manifest.Object{Fields: item.Object})
			}
		}
		if err != nil {
			return nil, err
		}
	}
}
