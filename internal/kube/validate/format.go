package validate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

// format uses one of apimachinery's checks, but not its words, which spell out regular expressions.
func (n *node) format(check func(string) []string, want string) {
	if len(check(n.text())) > 0 {
		n.invalid("must be " + want + ".")
	}
}

func dnsLabel(n *node) {
	n.format(validation.IsDNS1123Label, "at most 63 lower-case letters, digits and '-', with no '-' at either end")
}

func dnsName(n *node) {
	n.format(validation.IsDNS1123Subdomain,
		"a DNS name: lower-case letters, digits, '-' and '.', with a letter or digit at each end")
}

func hostName(n *node) { dnsName(n.parent.child(n.step, strings.TrimPrefix(n.text(), "*."))) }

// namePrefix is dnsName, but may end in a dash.
func namePrefix(n *node) {
	if !strings.HasSuffix(n.text(), "-") {
		dnsName(n)
	}
}

func pathSegment(n *node) { n.format(content.IsPathSegmentName, "a name without '/' or '%'") }

func qualifiedName(n *node) {
	n.format(validation.IsQualifiedName,
		"a name of at most 63 letters, digits, '-', '_' and '.', after an optional prefix such as example.com/")
}

func labelValue(n *node) {
	n.format(validation.IsValidLabelValue,
		"at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end")
}

func dataKey(n *node) {
	n.format(validation.IsConfigMapKey, "a key of letters, digits, '-', '_' and '.'")
}

func headerName(n *node) {
	n.format(validation.IsHTTPHeaderName, "a header name of letters, digits and '-'")
}

// variableName allows what the newest versions do.
func variableName(n *node) { n.format(validation.IsRelaxedEnvVarName, "printable ASCII without '='") }

func portName(n *node) {
	n.format(validation.IsValidPortName,
		"a port name of at most 15 lower-case letters, digits and '-', with at least one letter")
}

func portNumber(n *node) { between(1, math.MaxUint16)(n) }

func portNumberOrName(n *node) {
	if _, isName := n.val.(string); !isName {
		portNumber(n)
	} else if _, err := strconv.Atoi(n.text()); err == nil {
		n.invalid("must be a number without quotes, or a port's name.")
	} else {
		portName(n)
	}
}

func countOrPercent(n *node) {
	if _, isText := n.val.(string); isText {
		n.format(validation.IsValidPercent, "a number without quotes, or a percentage such as 25%")
	}
	atLeast(0)(n)
}

func countOrShare(n *node) {
	countOrPercent(n)
	digits, isPercent := strings.CutSuffix(n.text(), "%")
	if percent, _ := strconv.Atoi(digits); isPercent && percent > 100 {
		n.invalid("must not be more than 100%.")
	}
}

// ipAddress and ipRange allow leading zeros, as older versions do.
func ipAddress(n *node) {
	if netutils.ParseIPSloppy(n.text()) == nil {
		n.invalid("must be an IP address.")
	}
}

func ipRange(n *node) {
	if _, _, err := netutils.ParseCIDRSloppy(strings.TrimSpace(n.text())); err != nil {
		n.invalid("must be a range of addresses such as 10.0.0.0/8.")
	}
}

func absolutePath(n *node) {
	if !strings.HasPrefix(n.text(), "/") {
		n.invalid("must start with '/'.")
	}
}

func noBacksteps(n *node) {
	if slices.Contains(strings.Split(n.text(), "/"), "..") {
		n.invalid("must not contain '..'.")
	}
}

func relativePath(n *node) {
	noBacksteps(n)
	if strings.HasPrefix(n.text(), "/") {
		n.invalid("must be a relative path.")
	}
}

func userID(n *node) { between(0, math.MaxInt32)(n) }

func fileMode(n *node) {
	if mode, _ := n.number(); mode < 0 || mode > 0o777 {
		n.invalid("must be between 0 and 0777 in octal, which is 511 in decimal.")
	}
}
