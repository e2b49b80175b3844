package finding_test

import (
	"fmt"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func ExampleList_Settle() {
	findings := finding.List{finding.Placeholder.At(finding.Position{File: "web.yaml", Line: 12}, "The image holds <IMAGE>.")}
	allowed := findings.Settle([]finding.Code{finding.Placeholder})
	fmt.Println(findings.Blocked(), allowed.Blocked())
	fmt.Println(allowed[0].Severity, allowed[0].Code, allowed[0].Position)
	// Output:
	// true false
	// warning placeholder web.yaml:12
}
