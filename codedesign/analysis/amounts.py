from codedesign.support.amounts import amount as amount
